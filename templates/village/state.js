// All that the Village's screen keeps between taps, and what it reads from the page.
import { pendingMoves } from "../js/forms.js";
import { has, like } from "./moves.js";

export const state = {
  moves: [],
  round: { awaited: [] },
  posts: [],
  pick: {}, // `card` is in the tray; a start may also have its `payer` (a job card) or its `job`
  open: undefined, // the project whose row shows its tracks
  unsure: undefined, // a button that would waste points, while it is queried
  waiting: undefined, // such a button, until the taps before it show whether it would
  hinted: undefined,
  giving: false, // the table is passing cards on
  noticed: false, // the prompt tells of something that was not her doing
  asking: undefined, // the topic of a post that is on its way
  warned: undefined, // the deadline that was last announced
  moment: undefined, // changes with this seat's own moves, and not with the others'
};

let words;

export const $ = (selector) => document.querySelector(`.v-phone ${selector}`);
export const $$ = (selector) => [...document.querySelectorAll(`.v-phone ${selector}`)];
export const form = () => $(".v-sheet").closest("form");
export const names = () => JSON.parse($("[data-names]").dataset.names);
export const mySeat = () => Number(document.querySelector(".v-phone").dataset.me);
export const remember = (key) => localStorage.setItem(key, "1");
export const remembered = (key) => localStorage.getItem(key) !== null;

// `detail` takes the place of the "#" in it.
export function word(key, detail) {
  words ??= JSON.parse($("[data-words]").dataset.words);
  return words[key]?.replace("#", () => detail);
}

export function mark(selector, name, test) {
  for (const element of $$(selector)) element.classList.toggle(name, Boolean(test(element.dataset, element)));
}

// The text is compared with what was last said, since a translator rewrites what is shown.
export function say(element, text, container = element) {
  container.hidden = !text;
  if (text && element.dataset.said !== text) element.textContent = element.dataset.said = text;
}

export const pending = () => pendingMoves(form());
export const can = (wanted) => has(wanted, state.moves);
export const is = (kind, card) => $$(`.v-hand .vc-${kind}`).some(({ dataset }) => dataset.card === card);
export const aim = () => $(".v-picked [data-aim]")?.dataset.aim;
export const step = () => $(".v-top").dataset.step;
export const siteOf = (project) => $$("[data-site]").find(({ dataset }) => dataset.site === project);

// A large screen shows every project's tracks. Its stylesheet says so.
export const allOpen = () => getComputedStyle($(".v-board")).getPropertyValue("--all-open") !== "";

// Where something on the board lies.
export function placeOf(element) {
  const { track } = element.closest("[data-track]")?.dataset ?? {};
  return {
    project: element.closest("[data-site]")?.dataset.site,
    job: element.closest("[data-job]")?.dataset.job,
    track: track && Number(track),
  };
}

// The moves that the card in the tray can still lead to.
export function options() {
  const { card, payer, job } = state.pick;
  if (!card) return [];
  return [...like({ do: "start", project: card, card: payer, job }, state.moves), ...like({ card }, state.moves)];
}
