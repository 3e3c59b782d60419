// Offers only the settings that the chosen game has.
import "./forms.js"; // which puts a draft back first

const form = document.querySelector("form.settings");
const games = [...form.querySelectorAll("[data-game]")];
let wantedMode = form.elements.mode.value;

function offer(gameChanged) {
  const chosen = games.find(({ dataset }) => dataset.game === form.elements.game.value);
  for (const game of games) game.hidden = game !== chosen && !("inUse" in game.dataset);
  chosen.open = true;
  // A campaign has no goal but the clock. A choice that is in force is never hidden.
  const onlyCampaigns = games.every((game) => game.hidden || "campaign" in game.dataset);
  if (onlyCampaigns && gameChanged) form.elements.ending.value = "either";
  document.getElementById("ending").hidden = onlyCampaigns && form.elements.ending.value === "either";
  const modes = chosen.dataset.modes.split(" ");
  for (const mode of form.elements.mode) mode.closest("label").hidden = !modes.includes(mode.value);
  // The way to play that she chose comes back, if she only looked at a game that lacks it.
  form.elements.mode.value = modes.includes(wantedMode) ? wantedMode : modes[0];
  const [size, most] = [form.elements.table_size, Number(chosen.dataset.most)];
  for (const option of size.options) option.hidden = option.disabled = Number(option.value) > most;
  if (Number(size.value) > most) size.value = most;
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "mode") wantedMode = target.value;
  if (target.name === "game") offer(true);
});
offer(false);
