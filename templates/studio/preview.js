// Shows the card's faces, and flags the texts that will not print: at once from the page's own measure of them,
// and after a pause from the code that prints.

import "./face.js";
import { post } from "./post.js";

const PAUSE = 900; // ms
const preview = document.getElementById("preview");
const figures = [...preview.querySelectorAll("figure")];
const languages = [...preview.querySelectorAll("[data-lang]:is(button)")];
const font = Promise.allSettled([400, 700].map((weight) => document.fonts.load(`${weight} 1em Kit`)));
let shown = { overflows: [], faults: [] }; // of the latest faces
let pause;
let asking = Promise.resolve();

const paragraph = (text) => Object.assign(document.createElement("p"), { className: "flag", textContent: text });

// Names each size with its languages. Both together go without saying where one alone is too long.
function sentence(overflows) {
  const places = figures.flatMap(({ dataset: { size, name } }) => {
    const found = languages.filter(({ dataset }) => overflows.some(([s, lang]) => s === size && lang === dataset.lang));
    const named = found.length > 1 ? found.filter(({ dataset }) => dataset.lang !== "both") : found;
    return named.map((button) => preview.dataset.place.replace("$size", name).replace("$lang", button.textContent));
  });
  return preview.dataset.tooLong.replace("$places", places.join(preview.dataset.comma));
}

// The desk is drawn again after each change, and takes the flags from here.
export function flag() {
  const { overflows, faults } = shown;
  const slots = new Map([...document.querySelectorAll("[data-fit]")].map((slot) => [slot.dataset.fit, slot]));
  const slotOf = (field) => slots.get(field) ?? slots.get("");
  for (const slot of slots.values()) {
    const own = overflows.filter(([, , field]) => slotOf(field) === slot);
    const texts = faults.filter(([field]) => slotOf(field) === slot).map(([, text]) => text);
    const said = [...slot.parentElement.querySelectorAll(":scope > .flag")].map((line) => line.textContent);
    const lines = new Set([...(own.length ? [sentence(own)] : []), ...texts.filter((text) => !said.includes(text))]);
    slot.replaceChildren(...[...lines].map(paragraph));
  }
  for (const figure of figures) {
    const tight = overflows.some(([size, lang]) => size === figure.dataset.size && lang === preview.dataset.lang);
    figure.classList.toggle("tight", tight);
  }
}

export function showLanguage(lang) {
  preview.dataset.lang = lang;
  for (const button of languages) button.setAttribute("aria-pressed", button.dataset.lang === lang);
  flag();
}

async function askThePrinter(card, mine) {
  if (shown !== mine) return;
  try {
    const { overflows, faults } = await (await post(preview.dataset.check, { card })).json();
    Object.assign(mine, { overflows: overflows ?? mine.overflows, faults });
    if (shown === mine) preview.dataset.checked = "printer";
    flag();
  } catch {
    // The page's own measure stands, and using the cards checks them again.
  }
}

export async function showFaces(card, faces) {
  const mine = { overflows: card === shown.card ? shown.overflows : [], faults: [], card };
  shown = mine;
  clearTimeout(pause);
  preview.dataset.checked = "";
  preview.classList.toggle("faceless", !faces.length);
  if (!faces.length) mine.overflows = [];
  else preview.classList.toggle("wide", !faces[0].height);
  const holders = faces.map(({ size, lang }) =>
    preview.querySelector(`[data-size=${size}] kit-face[data-lang=${lang}]`),
  );
  for (const figure of figures) {
    const face = faces.find(({ size }) => size === figure.dataset.size);
    figure.hidden = !face;
    figure.style.flexGrow = face?.width ?? "";
  }
  await Promise.all([font, ...holders.map((holder, n) => holder.show(faces[n]))]);
  if (shown !== mine) return;
  mine.overflows = holders.flatMap((holder, n) =>
    holder.overflows().map((field) => [faces[n].size, faces[n].lang, field]),
  );
  preview.dataset.checked = "page";
  flag();
  if (!card) return;
  pause = setTimeout(() => {
    asking = asking.then(() => askThePrinter(card, mine));
  }, PAUSE);
}

for (const button of languages) button.addEventListener("click", () => showLanguage(button.dataset.lang));
showLanguage(document.documentElement.lang);
