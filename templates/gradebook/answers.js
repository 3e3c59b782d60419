// Marks written answers one at a time. A key or a tap marks, saves and moves on.
import { reload } from "../js/requests.js";
import { save } from "./saving.js";

const byId = (id) => document.getElementById(id);
const writings = [...document.querySelectorAll(".writing")];
const buttons = [...document.querySelectorAll("#desk button[value]")];
const slips = []; // what each mark replaced
let place = 0; // past the last answer once all are marked

const isUnmarked = (writing) => writing.dataset.level === "";

function firstUnmarked(from) {
  const unmarked = [...writings.slice(from), ...writings].find(isUnmarked);
  return unmarked ? writings.indexOf(unmarked) : writings.length;
}

function show(wanted) {
  place = Math.max(0, wanted < writings.length ? wanted : firstUnmarked(0));
  const shown = writings[place];
  for (const writing of writings) writing.hidden = writing !== shown;
  for (const button of buttons) {
    button.disabled = !shown;
    button.setAttribute("aria-pressed", button.value === shown?.dataset.level);
  }
  const marked = writings.length - writings.filter(isUnmarked).length;
  document.querySelector("progress").value = marked;
  byId("progress").textContent = byId("progress").dataset.text.replace("#", marked);
  byId("finished").hidden = Boolean(shown);
  byId("undo").disabled = !slips.length;
}

async function set(writing, level) {
  const was = writing.dataset.level;
  writing.dataset.level = level;
  const { ok, reason, text } = await save(writing.dataset.url, was, level);
  if (ok) return;
  if (reason === "questions.refused.changed") return reload(null, text);
  writing.dataset.level = was;
  show(writings.indexOf(writing));
}

function mark(level) {
  const writing = writings[place];
  if (!writing) return;
  slips.push([writing, writing.dataset.level]);
  set(writing, level);
  show(firstUnmarked(place));
}

function undo() {
  if (!slips.length) return;
  const [writing, level] = slips.pop();
  set(writing, level);
  show(writings.indexOf(writing));
}

function cover(covered) {
  byId("cover").hidden = !covered;
  byId("desk").hidden = covered;
  byId("writers").checked = false;
  byId("cover").querySelector("h2").hidden = slips.length > 0; // its count is out of date
}

const actions = {
  undo,
  previous: () => show(place - 1),
  next: () => show(place + 1),
  uncover: () => cover(false),
  "cover-again": () => cover(true),
};
const KEYS = { Backspace: "undo", ArrowLeft: "previous", ArrowRight: "next", Escape: "cover-again" };

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!buttons.includes(button)) return actions[button?.id]?.();
  button.blur(); // or Space would give the next answer the same mark
  mark(button.value);
});

// By the key's place, since with Zhuyin on, the digits type other things.
document.addEventListener("keydown", (event) => {
  if (byId("desk")?.hidden !== false || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const level = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  if (buttons.some((button) => button.value === level)) mark(level);
  else if (event.code in KEYS) actions[KEYS[event.code]]();
  else return;
  event.preventDefault();
});

if (writings.length) show(firstUnmarked(0));
