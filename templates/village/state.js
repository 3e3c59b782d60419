// All that the Village's screen keeps between taps, and what it reads from the page.
import { pendingMoves } from "/static/js/forms.js";
import { has, like } from "./moves.js";

export const state = {
  moves: [],
  round: { awaited: [] },
  posts: [],
  pick: {}, // `card` is in the tray; a start may also have its `payer` (a job card) or its `job`
  unsure: undefined, // a button that would waste points, while it is queried
  waiting: undefined, // such a button, until the taps before it show whether it would
  hinted: undefined,
  asking: undefined, // the topic of a post that is on its way
  warned: undefined, // the deadline that was last announced
  lastPoint: { at: -Infinity },
  moment: undefined, // changes with this seat's own moves, and not with the others'
};

export const $ = (selector) => document.querySelector(`.v-phone ${selector}`);
export const $$ = (selector) => [...document.querySelectorAll(`.v-phone ${selector}`)];
export const form = () => $(".v-sheet").closest("form");
export const word = (key) => JSON.parse($("[data-words]").dataset.words)[key];
export const names = () => JSON.parse($("[data-names]").dataset.names);
export const mySeat = () => Number(document.querySelector(".v-phone").dataset.me);
export const remember = (key) => localStorage.setItem(key, "1");
export const remembered = (key) => localStorage.getItem(key) !== null;
export const coached = (step = "") => `coached ${location.pathname}${step}`;

export const pending = () => pendingMoves(form());
export const can = (wanted) => has(wanted, state.moves);
export const is = (kind, card) => $$(`.v-hand .vc-${kind}`).some(({ dataset }) => dataset.card === card);
export const aim = () => $(".v-picked [data-aim]")?.dataset.aim;
export const step = () => $(".v-top").dataset.step;

// Where something on the board lies.
export function placeOf(element) {
  const { track } = element.closest("[data-track]")?.dataset ?? {};
  return {
    project: element.closest("[data-site]")?.dataset.site,
    job: element.closest("[data-job]")?.dataset.job,
    track: track && Number(track),
  };
}

export const topicOf = ({ project, job }) => `${project}/${job}`;
export const postOn = (place) => state.posts.find(({ topic }) => topic === topicOf(place));

// The moves that the card in the tray can still lead to.
export function options() {
  const { card, payer, job } = state.pick;
  if (!card) return [];
  return [...like({ do: "start", project: card, card: payer, job }, state.moves), ...like({ card }, state.moves)];
}
