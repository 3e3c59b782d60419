// Sends each change as it is made, one request at a time, and shows the desk that the server draws.

import { morph } from "../js/morph.js";
import { notify } from "../js/requests.js";
import * as outbox from "./outbox.js";
import { choosePicture } from "./pictures.js";
import { post } from "./post.js";
import { flag, showFaces, showLanguage } from "./preview.js";

const BURST = 2000; // ms: keystrokes closer together than this are undone together
const RETRY = 1500; // ms
const [studio, desk, trouble, trial] = ["studio", "desk", "trouble", "trial"].map((id) => document.getElementById(id));
const known = new Map(); // cells that are newer here than on the desk
let place = { card: studio.dataset.card, part: studio.dataset.part };
let burst = {};
let wanted = false;
let sending = null;
let naming = false; // a new card's name takes the focus

function showDesk(update) {
  const turned = update.card !== desk.querySelector("[data-card]")?.dataset.card;
  known.clear();
  morph(desk, update.desk);
  for (const field of desk.querySelectorAll("input, textarea")) {
    if (field.value !== field.defaultValue) field.value = field.defaultValue;
  }
  for (const option of desk.querySelectorAll("option")) option.selected = option.defaultSelected;
  flag();
  const address = new URL(location);
  address.searchParams.set("card", update.card);
  if (!turned) return;
  history.replaceState(null, "", address);
  showInList();
  const name = desk.querySelector(`[data-column=name_${document.documentElement.lang.slice(0, 2)}] input`);
  if (naming) name?.select();
  naming = false;
}

function showInList() {
  const [list, entry] = [desk.querySelector(".card-list ul"), desk.querySelector(".card-list [aria-current]")];
  const top = entry ? entry.offsetTop - list.scrollTop : 0;
  if (top < 0 || top > list.clientHeight - 40) list.scrollTop = entry.offsetTop - list.clientHeight / 2;
}

function show(update, asked) {
  if (update.notice) notify(update.notice);
  studio.querySelector("h1 bdi").textContent = update.name;
  if (asked !== place) return; // she has turned to another card since
  place = { card: update.card, part: update.part };
  showFaces(update.card, update.faces);
  if (outbox.isEmpty()) showDesk(update);
}

async function sendAll() {
  while (wanted || !outbox.isEmpty()) {
    const [asked, batch] = [place, outbox.next()];
    wanted = false;
    let update;
    try {
      update = await (await post(location.pathname, { ...asked, changes: JSON.stringify(batch) }, 15000)).json();
    } catch (error) {
      wanted = true;
      trouble.textContent = outbox.isEmpty() ? error.message : `${trouble.dataset.unsaved} ${error.message}`;
      trouble.hidden = false;
      await new Promise((resolve) => setTimeout(resolve, RETRY));
      continue;
    }
    trouble.hidden = true;
    outbox.confirmed(batch);
    show(update, asked);
  }
}

// Resolves once the server has everything.
function sync() {
  wanted = true;
  studio.classList.toggle("unsaved", !outbox.isEmpty());
  sending ??= sendAll().finally(() => {
    sending = null;
    studio.classList.remove("unsaved");
  });
  return sending;
}

function change(fields) {
  outbox.put(fields);
  sync();
}

function cellOf(element) {
  const { column, value } = element.closest("[data-column]").dataset;
  const { card } = element.closest("[data-card]").dataset;
  const key = `${card} ${column}`;
  return { card, column, key, was: known.get(key) ?? value };
}

function set({ card, column, key, was }, typed, typing = false) {
  const value = typed.toWellFormed?.() ?? typed;
  if (value === was) return;
  const goesOn = typing && burst.key === key && Date.now() - burst.at < BURST;
  burst = { id: goesOn ? burst.id : outbox.newId(), key: typing && key, at: Date.now() };
  known.set(key, value);
  change({ do: "set", card, column, value, was, burst: burst.id });
}

// A list's cell reads "id 4/9; id". With no `item`, the one with this id is taken out.
function setItem(element, id, item, typing) {
  const cell = cellOf(element);
  const items = new Map(cell.was.split("; ").map((each) => [each.split(" ")[0], each])).set(id, item);
  set(cell, [...items.values()].filter(Boolean).join("; "), typing);
}

function edited(field) {
  const row = field.closest("[data-item]");
  if (!row) return set(cellOf(field), field.value, !field.options);
  const numbers = [...row.querySelectorAll("input")].map((input) => input.value);
  setItem(row, row.dataset.item, `${row.dataset.item} ${numbers.join("/")}`, true);
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  const number = Math.round(Number(input.value)) + Number(button.dataset.step);
  input.value = Math.min(Number(input.max), Math.max(Number(input.min), number));
  edited(input);
}

async function pickPicture(button) {
  const cell = cellOf(button);
  const picture = await choosePicture(document.getElementById("pictures"), cell.was);
  if (picture) set(cell, picture);
}

// Trying and using the cards take seconds, and start from all that she has typed.
async function ask(button) {
  if (button.matches(".pending")) return;
  button.classList.add("pending");
  const [waiting, report] = trial.querySelectorAll("[role=status], .report");
  if (button.id === "try") {
    waiting.hidden = false;
    report.replaceChildren();
    trial.showModal();
  }
  try {
    await sync();
    const asked = place;
    const answer = await (await post(button.dataset.ask, asked)).json();
    if (answer.go) location.assign(answer.go);
    else if (answer.report) report.innerHTML = answer.report;
    else {
      trial.close();
      show(answer, asked);
    }
  } catch (error) {
    trial.close();
    notify(error.message, true);
  } finally {
    waiting.hidden = true;
    button.classList.remove("pending");
  }
}

function arrange(what) {
  naming = ["add", "copy"].includes(what);
  change({ do: what, card: desk.querySelector("[data-card]")?.dataset.card ?? "", part: place.part });
}

studio.addEventListener("input", ({ target }) => target.closest("[data-column]") && edited(target));
studio.addEventListener("focusin", ({ target }) => target.matches("[data-column] [lang]") && showLanguage(target.lang));
studio.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const data = button?.dataset ?? {};
  if ("open" in data || "sheet" in data) {
    place = { card: data.open ?? "", part: data.sheet ?? place.part };
    sync();
  } else if (data.do) arrange(data.do);
  else if (data.step) step(button);
  else if ("choose" in data) set(cellOf(button), data.choose);
  else if (data.toggle) setItem(button, data.toggle, button.value, false);
  else if ("picture" in data) pickPicture(button);
  else if (data.ask) ask(button);
});

// In a text, these keys are the browser's own.
addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.target.closest("input, textarea, dialog")) return;
  const key = event.key.toLowerCase();
  if (key === "z" || key === "y") arrange(key === "y" || event.shiftKey ? "redo" : "undo");
});
addEventListener("beforeunload", (event) => {
  if (!outbox.isEmpty() && !trouble.hidden) event.preventDefault();
});
// Another tab may have changed the cards meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || sync());
addEventListener("pageshow", ({ persisted }) => persisted && sync());

showInList();
showFaces(place.card, JSON.parse(studio.dataset.faces));
if (!outbox.isEmpty()) sync();
