// A crew's device: one pane at a time, and two taps for a card, so that a slip of the thumb plays nothing.
import { notify, sendMove } from "../js/forms.js";
import { sendTap } from "../js/pending.js";
import { paintTabStops } from "./keys.js";
import { markMoments } from "./moments.js";
import { paintSent } from "./sent.js";

const ONE_ROW = 8; // cards that fit side by side
const SHORT = 600; // px: a screen lower than this lists the crew from the start
const WIDE = matchMedia("(min-width: 700px) and (min-height: 540px)"); // as in wide.css
const ZOOMS = [1, 0.9, 0.8, 0.7, 0.6, 0.5];
const states = new WeakMap(); // a new mission gets a new root, and so a fresh start
const all = (root, selector) => [...root.querySelectorAll(selector)];
const briefingOf = (root) => `${location.pathname} briefing ${root.dataset.mission}`;

// A briefing opens by itself only once, as the room gives time to read it only once. A tutorial's guide replaces it.
function stateOf(root) {
  if (!states.has(root)) {
    const unread =
      root.dataset.mission && !document.querySelector(".guide") && !sessionStorage.getItem(briefingOf(root));
    states.set(root, {
      pane: unread ? "briefing" : "table",
      mode: "play",
      chosen: null,
      hint: null,
      tight: false,
      zoom: 0,
    });
  }
  return states.get(root);
}

const dockOf = (root, mode) => root.querySelector(`[data-mode="${mode}"]`);
const decisionOf = (root) => root.closest("form").elements.decision.value;
const idOf = (button) => button.dataset.card ?? button.dataset.task;
const isPlaying = (state) => state.sent?.do === "play";
const isLegal = (button) => button.getAttribute("aria-disabled") !== "true";

function paint(root) {
  const state = stateOf(root);
  if (!root.querySelector(`[data-open="${state.pane}"]`)) state.pane = "table";
  const docked = WIDE.matches && state.pane === "table" && "mission" in root.dataset;
  root.classList.toggle("xs-docked", docked);
  for (const pane of all(root, "[data-pane]")) {
    pane.hidden = pane.dataset.pane !== state.pane && !(docked && pane.closest(".xs-side"));
  }
  if (state.pane === "table") noteBriefed(root, state);
  chooseMode(root, state);
  for (const dock of all(root, "[data-mode]")) dock.hidden = dock.dataset.mode !== state.mode;
  const turn = root.querySelector("[data-turn]")?.dataset.turn;
  for (const place of all(root, "[data-seat]")) place.classList.toggle("xs-turn", place.dataset.seat === turn);
  root
    .querySelector(".xs-ring")
    ?.classList.toggle("xs-finished", root.querySelector(".xs-ring [data-turn] .xcard") !== null);
  if (!paintSent(root, state.sent)) state.sent = null;
  paintHand(root, state);
  paintChoice(root, state);
  paintHint(root, state);
  paintTabStops(root);
  fit(root, state);
}

// A bot that is to lead waits for a player who is still reading.
function noteBriefed(root, state) {
  if (state.briefed || !root.dataset.mission) return;
  state.briefed = true;
  fetch(`${root.closest("[data-player]").dataset.player}/briefed`, { method: "POST" }).catch(() => {});
}

// A window that the player asked for opens on the cards that they may show.
function chooseMode(root, state) {
  const signals = dockOf(root, "signal");
  const due = signals?.matches("[data-due]") ?? false;
  const mode = !signals ? "play" : due && !state.due && !state.decided ? "signal" : state.mode;
  if (mode !== state.mode) state.chosen = null;
  Object.assign(state, { mode, due, decided: state.decided && signals !== null });
}

// A crew that does not fit round the table is listed in rows, or on a wide screen drawn smaller.
// It stays so, or the cards would jump about.
function fit(root, state) {
  const cloth = root.querySelector(".xs-cloth");
  if (!cloth) return;
  // Not `scrollHeight`, which counts a card that is flying in from the hand.
  const overflows = () => cloth.querySelector(".xs-felt").offsetHeight > cloth.clientHeight + 1;
  root.classList.toggle("xs-tight", state.tight);
  if (WIDE.matches) {
    do root.style.setProperty("--zoom", ZOOMS[state.zoom]);
    while (overflows() && state.zoom < ZOOMS.length - 1 && ++state.zoom);
    return;
  }
  // The whole screen counts, so that a learner's frame shows the table that the real game will.
  state.tight ||= top.innerHeight < SHORT || overflows();
  root.classList.toggle("xs-tight", state.tight);
  root.classList.remove("xs-small");
  root.classList.toggle("xs-small", overflows());
}

function paintHint(root, { hint }) {
  const move = hint && hint.decision === decisionOf(root) ? hint.move : {};
  for (const button of all(root, '[name="move"]')) {
    const fields = Object.entries(JSON.parse(button.value));
    button.classList.toggle(
      "xs-hinted",
      fields.every(([field, value]) => move[field] === value),
    );
  }
}

function paintHand(root, state) {
  const { cards = "", kinds = "" } = (!isPlaying(state) && dockOf(root, state.mode)?.dataset) || {};
  const hand = all(root, "[data-card]");
  for (const button of hand) {
    const index = cards.split(" ").indexOf(button.dataset.card);
    button.setAttribute("aria-disabled", index < 0);
    button.dataset.kind = kinds.split("|")[index] ?? "";
  }
  const holder = root.querySelector(".xs-hand");
  holder?.classList.toggle("xs-choosing", cards !== "");
  holder?.style.setProperty("--held", hand.length);
  holder?.style.setProperty("--across", hand.length > ONE_ROW ? Math.ceil(hand.length / 2) : hand.length);
}

function paintChoice(root, state) {
  const choices = all(root, "[data-card], [data-task]");
  const chosen = choices.find((button) => isLegal(button) && idOf(button) === state.chosen);
  if (!chosen) state.chosen = null;
  for (const button of choices) button.setAttribute("aria-pressed", button === chosen);
  const name = chosen && (chosen.dataset.name ?? chosen.querySelector(".xcard").getAttribute("aria-label"));
  for (const button of all(root, "[data-confirms]")) {
    const { idle, label } = button.dataset;
    const resting = state.sent && state.sent.do !== "signal" ? root.querySelector(".xs-table").dataset.sending : idle;
    const text = chosen ? label.replace("{card}", name).replace("{kind}", chosen.dataset.kind) : resting;
    // Not by its text, which a translator may have rewritten. A redrawn button loses the attribute.
    if (button.dataset.shows !== text) button.textContent = button.dataset.shows = text;
    button.setAttribute("aria-disabled", !chosen);
  }
}

function confirmChoice(root, state, kind) {
  root.querySelector(".xs-pending")?.remove();
  Object.assign(state, { sent: { do: kind, card: state.chosen }, chosen: null, mode: "play" });
  state.decided = kind === "signal";
  sendMove(root.closest("form"), state.sent);
}

// The server words why a move is not allowed, so one that the screen knows to be illegal is sent as it is.
// A play in the signal window is not: the window might close while it travels.
function tap(root, state, button) {
  const { open, confirms, card, task, ready } = button.dataset;
  const explain = (kind, id) => sendMove(button.form, { do: kind, card: id });
  if (ready) {
    state.decided = ready === "true";
    sendTap(button.form, { ready }, { repeat: true });
  }
  if (open) {
    state.pane = open;
    if (root.dataset.mission) sessionStorage.setItem(briefingOf(root), "read");
  } else if (confirms) {
    if (state.chosen) confirmChoice(root, state, confirms);
    else if (!state.sent) notify(button.dataset.idle);
  } else if (button.dataset.switch) {
    if (isLegal(button)) Object.assign(state, { mode: button.dataset.switch, chosen: null });
    else explain("signal", root.querySelector("[data-card]").dataset.card);
  } else if ((card || task) && !isPlaying(state) && state.sent?.do !== "pick") {
    const why = dockOf(root, state.mode)?.dataset.why;
    if (isLegal(button)) state.chosen = state.chosen === idOf(button) ? null : idOf(button);
    else if (why) notify(why, true);
    else explain(task ? "pick" : state.mode, idOf(button));
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest('.xs button[type="button"]');
  if (!button) return;
  const root = button.closest(".xs");
  tap(root, stateOf(root), button);
  paint(root);
  if (button.dataset.open) root.querySelector("[data-pane]:not([hidden]) :is(.xs-scroll, button)").focus();
});

// The map opens at the crew's ship.
document.addEventListener(
  "toggle",
  ({ target }) =>
    target.open &&
    target.querySelector(".xs-map [aria-current]")?.closest("section").scrollIntoView({ block: "nearest" }),
  true,
);

document.addEventListener("hint", ({ detail: move }) => {
  const root = document.querySelector(".xs");
  if (!root) return;
  const pane = move.do === "hand_over" ? "hand-over" : "table";
  const mode = move.do === "signal" ? "signal" : "play";
  const chosen = pane === "table" ? move.card : null;
  Object.assign(stateOf(root), { pane, mode, chosen, hint: { move, decision: decisionOf(root) } });
  paint(root);
});

document.addEventListener("countdown", ({ target, detail: seconds }) => {
  if (target.closest(".xs-now")) target.classList.toggle("xs-hurry", seconds <= 10);
});

function paintAll() {
  all(document, ".xs").forEach(paint);
  markMoments();
}
document.addEventListener("updated", paintAll);
document.addEventListener("pending", paintAll);
addEventListener("resize", () => {
  for (const root of all(document, ".xs")) Object.assign(stateOf(root), { tight: false, zoom: 0 });
  paintAll();
});
paintAll();
