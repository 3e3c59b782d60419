// Shows only the settings that can apply. A part of the form names what it needs in `data-needs`.
import "./forms.js"; // which puts a draft back first

const form = document.querySelector("form.settings");
const { elements } = form;
const games = [...form.querySelectorAll("[data-game]")];
let wantedMode = elements.mode.value;

function offer() {
  const chosen = games.find(({ dataset }) => dataset.game === elements.game.value);
  for (const game of games) game.hidden = game !== chosen && !("inUse" in game.dataset);
  const shown = games.filter((game) => !game.hidden);
  const modes = chosen.dataset.modes.split(" ");
  // The way to play that she chose comes back, if she only looked at a game that lacks it.
  elements.mode.value = modes.includes(wantedMode) ? wantedMode : modes[0];
  const most = Number(chosen.dataset.most);
  for (const option of elements.table_size.options) {
    option.disabled = Number(option.value) > most;
    option.hidden = option.disabled;
  }
  if (Number(elements.table_size.value) > most) elements.table_size.value = most;

  const ways = [elements.mode.value, ...form.dataset.otherModes.split(" ")];
  const holds = {
    class: elements.school_class?.value !== "null",
    modes: modes.length > 1,
    phones: ways.includes("phones"),
    paper: ways.includes("paper"),
    solver: shown.some((game) => "solver" in game.dataset),
    clock: elements.ending.value !== "goal",
    // A campaign has no goal but the clock. A choice that is in force is never hidden.
    goal: elements.ending.value !== "either" || shown.some((game) => !("campaign" in game.dataset)),
  };
  for (const part of form.querySelectorAll("[data-needs]")) {
    part.hidden = !part.dataset.needs.split(" ").every((need) => holds[need]);
  }
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "mode") wantedMode = target.value;
  offer();
});
// A browser cannot point at a field that is folded away.
form.addEventListener(
  "invalid",
  () => {
    form.querySelector(".folded").open = true;
  },
  true,
);
offer();
