// What a device lays over the Village's table: a card in full, the log, the goal, the tree, the players, and news.
import { notify } from "/static/js/forms.js";
import { celebrate, flash, sound } from "./motion.js";
import { $, $$, form, mySeat, names, remember, remembered, state, word } from "./state.js";

const LOG_REST = 1500; // ms between two fetches of the log that stands beside the board
const sideLog = {};
const cards = new Map();
// The first is open. Each has a `name`, `cards` to follow it, and `news` if it came unasked.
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

// Asks again after a move or a change of name. No move changes news, though it may withdraw it.
async function keepFresh(page) {
  const moment = `${page.news ? "" : form().elements.decision.value} ${names()}`;
  if (!page.onServer || page.moment === moment) return;
  page.moment = moment;
  try {
    const answer = await request(`news/${page.name}`);
    const markup = await answer.text();
    if (page.moment !== moment) return;
    if (answer.ok) page.fetched = markup;
    else queue = queue.filter((other) => other !== page);
    showSheet();
  } catch {
    page.moment = undefined;
    unreachable();
  }
}

const seen = (name) => `seen ${location.pathname} ${name}`;
const newsNamed = (name) => $(`[data-news="${name}"]`);

function close() {
  const { news, name } = queue.shift();
  if (news) remember(seen(name));
  showSheet();
  if (!queue.length) opener?.focus({ preventScroll: true });
}

export function open(button) {
  const name = button.dataset.seat ? "players" : button.dataset.open;
  const page = { name, onServer: name && name !== "tree" };
  if (!queue.length) opener = button;
  queue.unshift(page);
  addCards(page, button.dataset.read);
  showSheet();
}

export function tapSheet(target) {
  const button = target.closest("[data-open], [data-read], [data-seat]");
  if (queue.length && (target.matches(".v-sheet") || target.closest("[data-close-sheet]"))) close();
  else if (button && (!queue.length || button.closest(".v-page"))) open(button);
}

// News that is no longer listed was taken back, or has grown old.
function followNews() {
  queue = queue.filter(({ news, name }) => !news || newsNamed(name));
  // While a player's time runs, news takes one line and needs no tap.
  const hurried = $(".v-board") && state.moves.length && (state.round.together || $(".v-timer"));
  if (hurried) {
    for (const { name } of queue.filter(({ news }) => news)) remember(seen(name));
    queue = queue.filter(({ news }) => !news);
  }
  for (const item of $$("[data-news]")) {
    const { dataset } = item;
    if (remembered(seen(dataset.news)) || queue.some(({ news, name }) => news && name === dataset.news)) continue;
    if ("brief" in dataset) celebrate();
    else sound("event");
    if (hurried) {
      const own = $$(`[data-sheet~="${dataset.with}"] p`).map((line) => line.textContent);
      const lines = dataset.flash
        ? [dataset.flash]
        : [...item.querySelectorAll("h2, p")].map((line) => line.textContent);
      const points = Number(dataset.points?.split(" ")[mySeat()]);
      if (points) own.push(word("you_scored").replace("#", points));
      flash([...lines, ...own].join(" · "));
      remember(seen(dataset.news));
      continue;
    }
    const page = { name: dataset.news, news: true, onServer: "brief" in dataset };
    queue.push(page);
    addCards(page, dataset.cards);
  }
}

function markupOf(page) {
  const news = page.news && newsNamed(page.name);
  const kept = $$(`[data-sheet~="${news ? news.dataset.with : page.name}"]`).map((part) => part.innerHTML);
  const parts = news ? [page.fetched ?? news.innerHTML, ...kept] : [...kept, page.fetched];
  return [...parts, ...(page.cards ?? [])].join("");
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
  if (markup) box.innerHTML = markup;
  setTimeout(() => {
    sideLog.resting = false;
    if ($(".v-sheet")) followLog();
  }, LOG_REST);
}

export function showSheet() {
  const sheet = $(".v-sheet");
  if (!sheet) return;
  followLog();
  followNews();
  const [page] = queue;
  sheet.hidden = !page;
  if (!page) return;
  markLevels();
  keepFresh(page);
  const [box, markup] = [$(".v-page"), markupOf(page)];
  // Compared with what was put there, since a translator rewrites what is shown.
  if (markup !== drawn.markup || !box.hasChildNodes()) box.innerHTML = markup;
  if (page !== drawn.page) {
    box.scrollTop = 0;
    $("[data-close-sheet]").focus({ preventScroll: true });
  }
  drawn = { page, markup };
}

addEventListener("resize", showSheet);
document.addEventListener("keydown", (event) => event.key === "Escape" && queue.length && close());
