// A paper table's scorekeeper. The entry under way is a draft that outlives updates, pauses and reloads.
import { notify, sendMove } from "../js/forms.js";

const blank = (sheet, pane = "home") =>
  ({ match: sheet.match, round: sheet.round, pane, seat: null, numbers: {}, grants: {}, points: 0 });
const all = (root, selector) => [...root.querySelectorAll(selector)];
const sheetOf = (root) => JSON.parse(root.querySelector("[data-sheet]").dataset.sheet);
const keyOf = (root) => `paper ${root.closest("form").action}`;
const paneOf = (root, name) => root.querySelector(`[data-pane="${name}"]`);
const latestEntry = (root) => root.querySelector(".pk-trace [data-stands]");
const seatsIn = (pane) => all(pane, "[data-seat]").map((button) => +button.dataset.seat);

// The stored draft, unless what it was for has since been entered, here or on another phone.
function draftOf(root) {
  const sheet = sheetOf(root);
  const draft = JSON.parse(sessionStorage.getItem(keyOf(root)));
  if (draft?.match !== sheet.match) return blank(sheet);
  if (["tie", "unscored", "over"].includes(sheet.phase)) return ["home", "trace"].includes(draft.pane) ? draft : blank(sheet);
  if (sheet.closed.includes(draft.project)) {
    return latestEntry(root)?.dataset.stands === draft.project ? { ...draft, pane: "closed", query: null } : blank(sheet);
  }
  if (draft.pane === "closed") return { ...draft, pane: "sums" }; // undone, to be corrected
  return draft.round !== sheet.round && ["home", "events"].includes(draft.pane) ? blank(sheet) : draft;
}

function show(root, draft) {
  const sheet = sheetOf(root);
  const shown = paneOf(root, draft.query ? "query" : draft.pane);
  const press = (selector, test) =>
    all(shown, selector).forEach((button) => button.setAttribute("aria-pressed", test(button.dataset)));
  for (const pane of all(root, "[data-pane]")) pane.hidden = pane !== shown;
  const seats = seatsIn(shown);
  const project = all(root, "[data-project]").find((button) => button.dataset.project === draft.project);
  const goal = +project?.dataset.goal;
  if (seats.length && !seats.includes(draft.seat)) draft.seat = seats[0];

  for (const button of all(shown, "[data-project]")) {
    const elsewhere = draft.category && !button.classList.contains(`pk-${draft.category}`);
    button.hidden = elsewhere || sheet.closed.includes(button.dataset.project);
  }
  for (const button of all(shown, "[data-event]")) button.hidden = button.dataset.event === sheet.spent;
  for (const button of all(shown, "[data-number]")) button.hidden = +button.dataset.number > goal;
  for (const button of all(shown, "[data-seat]")) {
    const seat = +button.dataset.seat;
    button.querySelector("b").textContent = draft.pane === "adjust" ? sheet.scores[seat] : draft.numbers[seat] ?? "–";
    button.classList.toggle("pk-initiator", seat === draft.initiator);
  }
  for (const button of all(shown, "[data-grant]")) {
    const copies = draft.grants[button.dataset.grant];
    button.querySelector("b").textContent = copies > 1 ? `×${copies}` : "";
  }
  shown.querySelector(".pk-scored")?.replaceChildren(...latestEntry(root).cloneNode(true).children);
  press("[data-category]", (data) => data.category === draft.category);
  press("[data-seat]", (data) => +data.seat === draft.seat);
  press("[data-grant]", (data) => draft.grants[data.grant] > 0);

  const total = Object.values(draft.numbers).reduce((sum, number) => sum + number, 0);
  const score = sheet.scores[draft.seat];
  const texts = {
    project: project?.dataset.name,
    total: `${total} / ${goal}`,
    adjusted: `${score} → ${score + draft.points}`,
    query: draft.query?.text,
  };
  for (const element of all(shown, "[data-show]")) element.textContent = texts[element.dataset.show];
  root.classList.toggle("pk-adds-up", total === goal);
  sessionStorage.setItem(keyOf(root), JSON.stringify(draft));
  return shown;
}

// What each pane's last button enters. A sum that was skipped is 0.
const ENTRIES = {
  sums: ({ project, initiator, numbers, grants }, seats) => ({
    do: "close",
    project,
    initiator,
    sums: seats.map((seat) => numbers[seat] ?? 0),
    grants: Object.entries(grants).flatMap(([card, copies]) => Array(copies).fill(card)),
  }),
  tie: ({ numbers }, seats) => ({ do: "break_tie", tokens: seats.flatMap((seat) => numbers[seat] ?? []) }),
  // With no score there is no champion, so nobody need count tokens.
  unscored: (_, __, { scores }) => ({ do: "break_tie", tokens: scores.map(() => 0) }),
  adjust: ({ seat, points }) => ({ do: "adjust", seat, points }),
  query: ({ query }) => ({ ...query.move, confirmed: true }),
};

// What a tap changes in the draft, by the button's data attribute.
const TAPS = {
  go: (pane, { draft, sheet }) => (pane === "home" ? null : draft.pane === "home" ? blank(sheet, pane) : { pane }),
  category: (category, { draft }) => ({ category: category === draft.category ? null : category }),
  project: (project) => ({ project, pane: "initiator" }),
  initiator: (seat) => ({ initiator: +seat, pane: "sums" }),
  seat: (seat) => ({ seat: +seat, points: 0 }),
  number: (number, { draft, seats }) =>
    ({ numbers: { ...draft.numbers, [draft.seat]: +number }, seat: seats.find((s) => s > draft.seat) ?? draft.seat }),
  grant: (card, { draft, button }) =>
    ({ grants: { ...draft.grants, [card]: ((draft.grants[card] ?? 0) + 1) % (+button.dataset.copies + 1) } }),
  step: (step, { draft, sheet }) => ({ points: Math.max(draft.points + +step, -sheet.scores[draft.seat]) }),
  dismiss: () => ({ query: null }),
};

// `null` drops the draft.
function change(root, changes) {
  const before = root.querySelector("[data-pane]:not([hidden])");
  const shown = show(root, changes ? { ...draftOf(root), ...changes } : blank(sheetOf(root)));
  if (shown === before) return;
  shown.tabIndex = -1;
  shown.focus({ preventScroll: true });
}

const leaves = new Map(); // for each table, how often its scorekeeper has gone to another pane

// An answer can come after the update, and must leave alone an entry that has been begun since.
async function enter(root, move) {
  const [key, before] = [keyOf(root), leaves.get(keyOf(root))];
  const { ok, reason, text } = await sendMove(root.closest("form"), move, { quiet: true });
  const stayed = leaves.get(key) === before;
  if (stayed && reason?.startsWith("village.paper.query.")) change(root, { query: { move, text } });
  else if (text) notify(text, !ok);
  // A closing's draft gives way to its scores when they arrive.
  if (stayed && ok && move.do !== "close") change(root, null);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".pk button[type=button]");
  if (!button) return;
  const root = button.closest(".pk");
  const data = button.dataset;
  const tap = { button, draft: draftOf(root), sheet: sheetOf(root), seats: seatsIn(button.closest("[data-pane]")) };
  const kind = Object.keys(TAPS).find((name) => name in data);
  if (kind === "go") leaves.set(keyOf(root), (leaves.get(keyOf(root)) ?? 0) + 1);
  if (kind) change(root, TAPS[kind](data[kind], tap));
  else if (data.send) enter(root, ENTRIES[data.send](tap.draft, tap.seats, tap.sheet));
  else enter(root, { do: data.enter, event: data.event });
});

function refresh() {
  for (const root of all(document, ".pk")) show(root, draftOf(root));
}
document.addEventListener("updated", refresh);
refresh();
