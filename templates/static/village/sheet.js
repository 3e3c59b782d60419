// What a phone lays over the Village's table: a card in full, the log, the tree, the players, and news.
import { notify } from "/static/js/forms.js";

export const $ = (selector) => document.querySelector(`.v-phone ${selector}`);
export const $$ = (selector) => [...document.querySelectorAll(`.v-phone ${selector}`)];
export const word = (key) => JSON.parse($("[data-words]").dataset.words)[key];
export const names = () => JSON.parse($("[data-names]").dataset.names);
export const remember = (key) => localStorage.setItem(key, "1");
export const remembered = (key) => localStorage.getItem(key) !== null;

const FIRST_MARK = 0xfdd0; // stands for seat 0's name in a hidden sheet
const fetched = new Map();
const queue = []; // the first is open; each has `news` or a sheet's `name` to copy, and `cards` to follow it
let opener;

// Resolves to the markup. A failure is forgotten, so that the next tap tries again.
function fetchOnce(path) {
  if (!fetched.has(path)) {
    const url = new URL(path, $(".v-sheet").closest("form").action);
    const markup = fetch(url).then((answer) => (answer.ok ? answer.text() : Promise.reject()));
    fetched.set(path, markup.catch(() => void fetched.delete(path)));
  }
  return fetched.get(path);
}

export const fetchCard = (card) => fetchOnce(`card/${encodeURIComponent(card)}`);

// Two elements: the card in brief, and in full.
export async function read(card) {
  const markup = await fetchCard(card);
  return markup ? document.createRange().createContextualFragment(markup) : notify(document.body.dataset.unreachable, true);
}

async function open(page, cards) {
  queue.push(page);
  page.cards = [];
  showSheet();
  if (page.news?.hasAttribute("data-brief")) {
    const markup = await fetchOnce(`news/${page.news.dataset.news}`);
    page.inFull = markup && document.createRange().createContextualFragment(markup);
  }
  const readings = await Promise.all((cards?.split(" ") ?? []).map((card) => read(card)));
  page.cards = readings.filter(Boolean).map((reading) => reading.lastElementChild);
  showSheet();
}

function close() {
  const { news } = queue.shift();
  if (news) remember(seen(news));
  showSheet();
  if (!queue.length) opener?.focus({ preventScroll: true });
}

const seen = (news) => `seen ${location.pathname} ${news.dataset.news}`;

export function tapSheet(target) {
  const button = target.closest("button");
  if (queue.length) {
    if (target.matches(".v-sheet, [data-close-sheet]")) close();
  } else if (button) {
    opener = button;
    open({ name: button.dataset.seat ? "players" : button.dataset.open }, button.dataset.read);
  }
}

function withNames(source) {
  const [copy, all] = [source.cloneNode(true), names()];
  const texts = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    text.data = text.data.replace(/[\ufdd0-\ufdd5]/g, (mark) => all[mark.charCodeAt(0) - FIRST_MARK] ?? "");
  }
  return copy;
}

export function showSheet() {
  const sheet = $(".v-sheet");
  if (!sheet) return;
  const fresh = $$("[data-news]").find((news) => !remembered(seen(news)) && !queue.some((page) => page.news?.isEqualNode(news)));
  if (fresh) return void open({ news: fresh.cloneNode(true) }, fresh.dataset.cards);
  const levels = $("[data-levels]")?.dataset.levels ?? "";
  $$("[data-sheet] .v-ladder li").forEach((level, index) => {
    level.classList.toggle("v-holds", levels[index] === "1");
    level.querySelector("em").hidden = levels[index] !== "1";
  });
  const [page] = queue;
  const opening = page && sheet.hidden;
  sheet.hidden = !page;
  if (!page) return;
  const sources = page.news ? [page.inFull ?? page.news] : $$(`[data-sheet="${page.name}"]`);
  const content = [...sources.flatMap((source) => [...withNames(source).children]), ...page.cards];
  const shown = $(".v-page").children;
  if (content.length !== shown.length || content.some((part, index) => !part.isEqualNode(shown[index]))) {
    $(".v-page").replaceChildren(...content);
  }
  if (opening) $("[data-close-sheet]").focus({ preventScroll: true });
}

document.addEventListener("keydown", (event) => event.key === "Escape" && queue.length && close());
