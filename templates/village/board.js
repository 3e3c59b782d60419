// Draws the board's rows: their numbers, with the taps that are still on their way, and which are open.
import { has, like } from "./moves.js";
import { $$, allOpen, is, mark, mySeat, names, pending, placeOf, say, state, step, word } from "./state.js";

const USUAL_ROOM = 6;
const heights = new Map(); // of the open projects, so that one that closes leaves a gap of its own size

export const ownTokens = (site) => [...site.querySelectorAll(`[data-track].v-s${mySeat()}`)];
export const positionOf = (token) => Number(token.dataset.said);

// Returns how much the team still needs.
function paintTeam(team, [total, goal, ...positions], points) {
  const by = step() === "drop" ? -1 : 1;
  const sum = total + by * like(placeOf(team), points).length;
  const label = team.querySelector(".v-sum");
  team.classList.toggle("v-met", sum >= goal);
  team.classList.toggle("v-vacant", sum < goal && team.querySelector("[data-slot]") !== null);
  say(label, `${sum}/${goal}`);
  label.parentElement.dataset.missing = goal - sum;
  team.querySelectorAll("[data-track]").forEach((token, track) => {
    const coming = by * like(placeOf(token), points).length;
    say(token, String(positions[track] + coming));
    token.style.setProperty("--at", positions[track] + coming);
    token.classList.toggle("pending", coming !== 0);
  });
  return goal - sum;
}

// Where the player stands: her token, or the sum of several.
function paintOwn(site) {
  const [button, own] = [site.querySelector("[data-mine]"), ownTokens(site)];
  const joining = has({ do: "recruit", project: site.dataset.site }, pending());
  const sum = own.reduce((total, token) => total + positionOf(token), Number(joining));
  say(button, sum > 0 && String(sum));
  button.className = `v-s${mySeat()}`;
  button.classList.toggle("v-several", own.length + joining > 1);
  button.classList.toggle("pending", joining || own.some((token) => token.matches(".pending")));
  button.style.setProperty("--at", sum);
  button.setAttribute("aria-label", word("yours", sum));
}

function paintSite(site, open) {
  const [numbers, points] = [JSON.parse(site.dataset.teams), like({ do: "point" }, pending())];
  const teams = [...site.querySelectorAll("[data-job]")];
  const missing = teams.reduce((sum, team, index) => sum + paintTeam(team, numbers[index], points), 0);
  const goal = numbers.reduce((sum, [, each]) => sum + each, 0);
  site.classList.toggle("v-open", open);
  site.classList.toggle("v-ready", missing <= 0);
  site.classList.toggle("v-crowded", teams.filter((team) => !team.matches(".v-met")).length > 4);
  site.style.setProperty("--done", `${Math.round(100 - (100 * missing) / goal)}%`);
  site.querySelector("ul").dataset.label = word(missing > 0 ? "needs" : "ready");
  site.querySelector("[data-row]").ariaExpanded = open;
  say(site.querySelector(".v-missing"), word(missing > 0 ? "missing" : "ready_short", missing));
  paintOwn(site);
}

export function paintBoard() {
  const all = allOpen();
  for (const site of $$("[data-site]")) paintSite(site, all || site.dataset.site === state.open);
  mark(".v-board", "v-many", () => $$(":is([data-site], [data-closed])").length > USUAL_ROOM);
  names().forEach((name, seat) => {
    for (const token of $$(`[data-track].v-s${seat}`)) token.title = name;
  });
  // Whose turn it is makes no difference to these.
  mark("[data-job]", "v-held", ({ job }, team) => team.matches(".v-vacant") && is("job", job));
  mark("[data-job]", "v-could", ({ job }, team) => team.matches(".v-vacant") && job === state.pick.card);
  mark("[data-site]", "v-could", (_, site) => site.querySelector(".v-could"));
  for (const closed of $$("[data-closed]")) {
    const { closed: id } = closed.dataset;
    closed.style.minHeight = (all || id === state.open) && heights.has(id) ? `${heights.get(id)}px` : "";
  }
  for (const site of $$("[data-site].v-open")) heights.set(site.dataset.site, site.offsetHeight);
}
