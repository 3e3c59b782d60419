// Shows at once what a correction does to a class list.
import { morph } from "./morph.js";
import { bodyOf, notify, unreachable } from "./requests.js";

const form = document.getElementById("preview");
const PAUSE_IN_TYPING = 600;
let edits = 0;
let busy = false;
let timer;

// An answer is dropped if the form has changed meanwhile, since it would undo that change.
async function refresh() {
  if (busy || form.sending) return;
  busy = true;
  const sent = edits;
  try {
    const response = await fetch(form.dataset.correct, { method: "POST", body: bodyOf(form, {}) });
    const text = await response.text();
    if (form.sending) return;
    if (!response.ok) notify(text, true);
    else if (sent === edits) show(new DOMParser().parseFromString(text, "text/html").getElementById("preview"));
  } catch {
    if (!form.sending) unreachable();
  } finally {
    busy = false;
  }
  if (sent !== edits) refresh();
}

function show(fresh) {
  if (!fresh) return;
  morph(form, fresh.innerHTML);
  // A control that has been touched no longer follows its attributes.
  for (const box of form.querySelectorAll("[type=checkbox], [type=radio]")) box.checked = box.defaultChecked;
  for (const field of form.querySelectorAll(".class-mend input:not(:focus)")) field.value = field.defaultValue;
  if (fresh.querySelector("#columns[open]")) form.querySelector("#columns").open = true;
}

// One list has one column of each kind, so choosing another takes the place of the old.
function giveWay(chosen) {
  const row = [...chosen.closest(".class-columns").querySelectorAll("select")];
  const lists = row.filter(({ value }) => value.endsWith("number")).length;
  if (lists > 1 || chosen.value.endsWith("number")) return;
  for (const other of row) if (other !== chosen && other.value === chosen.value) other.value = "";
}

form.addEventListener("input", (event) => {
  if (event.target.matches(".class-columns select")) giveWay(event.target);
  edits += 1;
  clearTimeout(timer);
  timer = setTimeout(refresh, event.target.type === "text" ? PAUSE_IN_TYPING : 0);
});
form.addEventListener("submit", () => clearTimeout(timer));
