// What a device lays over the Village's table: a card in full, the log, the goal, the tree, the players, and stories.
import { notify } from "../js/forms.js";
import { $, $$, form, names, remember, remembered, word } from "./state.js";

const LOG_REST = 1500; // ms between two fetches of the log that stands beside the board
const sideLog = {};
const cards = new Map();
// The first is open. Each has a `name`, `cards` to follow it, and `story` if it came unasked.
let queue = [];
let drawn = {};
let opener;

const request = (path) => fetch(new URL(path, form().action));
const unreachable = () => notify(document.body.dataset.unreachable, true);

// Resolves to the markup. A failure is forgotten, so that the next tap tries again.
export function fetchCard(card) {
  if (!cards.has(card)) {
    const markup = request(`card/${encodeURIComponent(card)}`).then((answer) =>
      answer.ok ? answer.text() : Promise.reject(),
    );
    cards.set(
      card,
      markup.catch(() => void cards.delete(card)),
    );
  }
  return cards.get(card);
}

// Two elements: the card in brief, and in full.
export async function read(card) {
  const markup = await fetchCard(card);
  return markup ? document.createRange().createContextualFragment(markup) : unreachable();
}

async function addCards(page, ids) {
  const readings = await Promise.all((ids?.split(" ") ?? []).map((card) => read(card)));
  const faces = readings.filter(Boolean).flatMap((reading) => [...reading.querySelectorAll(".v-brief, .vcard")]);
  page.cards = faces.map((face) => face.outerHTML);
  showSheet();
}

// Asks again after a move or a change of name. No move changes a story.
async function keepFresh(page) {
  const moment = `${form().elements.decision.value} ${names()}`;
  if (!page.onServer || page.moment === moment || (page.story && page.fetched)) return;
  page.moment = moment;
  try {
    const answer = await request(`news/${page.name}`);
    const markup = await answer.text();
    if (page.moment !== moment) return;
    if (answer.ok) page.fetched = markup;
    else dismiss(page);
    showSheet();
  } catch {
    page.moment = undefined;
    unreachable();
  }
}

const seen = (name) => `seen ${location.pathname} ${name}`;
export const hasRead = (name) => remembered(seen(name));

export function forget(name) {
  queue = queue.filter((page) => page.name !== name);
}

function dismiss({ name }) {
  remember(seen(name));
  forget(name);
}

function close() {
  dismiss(queue[0]);
  showSheet();
}

// A closing's story stays until it is put away, whatever the table does meanwhile.
export function tell(name) {
  if (!queue.some((page) => page.name === name)) queue.push({ name, story: true, onServer: true });
}

export function open(button) {
  const name = button.dataset.seat ? "players" : button.dataset.open;
  const page = { name, onServer: name && name !== "tree" };
  queue.unshift(page);
  addCards(page, button.dataset.read);
  showSheet();
}

export function tapSheet(target) {
  const button = target.closest("[data-open], [data-read], [data-seat]");
  if (queue.length && (target.matches(".v-sheet") || target.closest("[data-close-sheet]"))) close();
  else if (button && (!queue.length || button.closest(".v-page"))) open(button);
}

// The log is the whole table's. What this seat lost and got goes under the line that caused it.
function withTrades(markup) {
  const log = document.createElement("template");
  log.innerHTML = markup;
  const lines = [...log.content.querySelectorAll("[data-cause]")];
  for (const { dataset, innerHTML } of $$("[data-trade]")) {
    lines.find((line) => line.dataset.cause === dataset.under)?.insertAdjacentHTML("beforeend", innerHTML);
  }
  return log.innerHTML;
}

// A closing's heading stands in for it until it has been fetched.
function markupOf({ name, fetched, cards: faces = [] }) {
  const kept = $$(`[data-sheet="${name}"]`).map((part) => part.innerHTML);
  const project = $(`[data-closing="${name}"]`)?.dataset.name;
  const heading = Object.assign(document.createElement("h2"), { textContent: word("closed", project) });
  return [...kept, fetched ? withTrades(fetched) : project && heading.outerHTML, ...faces].join("");
}

function markLevels() {
  const levels = $("[data-levels]")?.dataset.levels ?? "";
  $$("[data-sheet] .v-ladder li").forEach((level, index) => {
    level.classList.toggle("v-holds", levels[index] === "1");
    level.querySelector("em").hidden = levels[index] !== "1";
  });
}

async function followLog() {
  const box = $(".v-side-log");
  const moment = `${form().elements.decision.value} ${names()}`;
  if (!box?.offsetWidth || sideLog.resting || (sideLog.moment === moment && box.hasChildNodes())) return;
  Object.assign(sideLog, { moment, resting: true });
  const markup = await request("news/log").then(
    (answer) => answer.ok && answer.text(),
    () => false,
  );
  if (markup) box.innerHTML = withTrades(markup);
  setTimeout(() => {
    sideLog.resting = false;
    if ($(".v-sheet")) followLog();
  }, LOG_REST);
}

export function showSheet() {
  const sheet = $(".v-sheet");
  if (!sheet) return;
  followLog();
  const [page] = queue;
  sheet.hidden = !page;
  if (!page) {
    if (drawn.page) opener?.focus({ preventScroll: true });
    drawn = {};
    return;
  }
  markLevels();
  keepFresh(page);
  const [box, markup] = [$(".v-page"), markupOf(page)];
  // Compared with what was put there, since a translator rewrites what is shown.
  if (markup !== drawn.markup || !box.hasChildNodes()) box.innerHTML = markup;
  if (page !== drawn.page) {
    if (!drawn.page) opener = document.activeElement;
    box.scrollTop = 0;
    $("[data-close-sheet]").focus({ preventScroll: true });
  }
  drawn = { page, markup };
}

addEventListener("resize", showSheet);
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !queue.length) return;
  event.preventDefault();
  close();
});
