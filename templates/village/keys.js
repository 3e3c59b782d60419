// Play by keyboard. A letter picks a card, a digit picks a project, and End goes to the turn's last button.
// Each `data-arrows` group is one Tab stop, and after each choice the focus goes to what comes next.
import { $, $$, allOpen, state } from "./state.js";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const DIGITS = [..."1234567890"];
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const ROWS = "[data-row], [data-closed]";
const LIT = "[data-track].v-can, .v-can > [data-slot]";
let byKeyboard = false;

const isShown = (element) => element.offsetParent && getComputedStyle(element).visibility === "visible";
const shown = (selector, root = document) => [...root.querySelectorAll(selector)].filter(isShown);
const first = (root, ...selectors) => selectors.map((selector) => shown(selector, root)[0]).find(Boolean);
const sheet = () => $(".v-sheet:not([hidden])");

function label(buttons, keys) {
  buttons.forEach((button, index) => {
    if (keys[index]) button.setAttribute("aria-keyshortcuts", keys[index]);
  });
}

function paintTabStops() {
  for (const group of $$("[data-arrows]")) {
    const stop = first(group, "button:focus", "[data-do]:last-child", ".v-up", "button.v-can", "button");
    for (const button of group.querySelectorAll("button")) button.tabIndex = button === stop ? 0 : -1;
  }
}

// What the choice so far leads on to, if anything.
function nextStop() {
  const { pick, unsure } = state;
  if (unsure) return $(".v-sure [data-cancel]");
  if (pick.job) return $("[data-card].v-can");
  if (!pick.card) return undefined;
  const open = allOpen() ? [] : [".v-open .v-can > [data-slot]"];
  const lit = ["[data-need].v-can", "[data-play]", "[data-seat].v-can", ...open, ".v-can > [data-row]"];
  return first(document, ...lit, "[data-card].v-can");
}

export function leadOn() {
  if (byKeyboard && !sheet()) nextStop()?.focus();
}

export function paintKeys() {
  document.querySelector(".v-phone").classList.toggle("v-keys", byKeyboard);
  label($$("[data-card]"), LETTERS);
  label($$(`:is(${ROWS})`), DIGITS);
  const focused = document.activeElement;
  // A button that has done its job leaves the page, and would take the focus with it.
  if (byKeyboard && !sheet() && (focused === document.body || !isShown(focused))) {
    (nextStop() ?? first(document, "[data-do].primary", "[data-card].v-can", "[data-card]"))?.focus();
  }
  paintTabStops();
}

// Up and down go from row to row, and left and right stay within one.
function neighbour(target, key) {
  const [group, site] = [target.closest("[data-arrows]"), target.closest("[data-site], [data-closed]")];
  if (!group) return first(document, "[data-card].v-can", "[data-card]", "[data-row]");
  const across = site && ["ArrowUp", "ArrowDown"].includes(key);
  const buttons = across ? shown(ROWS, group) : shown("button", site ?? group);
  const index = buttons.findIndex((button) => (across ? site.contains(button) : button === target));
  return buttons.at((index + STEPS[key]) % buttons.length);
}

function chooseRow(row) {
  const site = row.closest("[data-site]");
  const picked = state.pick.card;
  if (picked || !site?.matches(".v-open")) row.click();
  if (site?.matches(".v-open") && !sheet() && (!picked || state.pick.card)) first(site, LIT, "[data-row]").focus();
}

function holdFocus(event) {
  const stops = shown('button, a[href], [tabindex="0"]', sheet());
  const index = stops.indexOf(document.activeElement);
  event.preventDefault();
  stops.at(event.shiftKey ? Math.max(index, 0) - 1 : (index + 1) % stops.length).focus();
}

// By the key's place, since an input method may give it another meaning.
function shortcut({ code }) {
  const [, key] = /^(?:Key|Digit|Numpad)(.)$/.exec(code) ?? [];
  return key && $(`[aria-keyshortcuts="${key}"]`);
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || !$(".v-sheet") || $(".v-sheet").closest("[inert]")) return;
  if (target.closest("input, textarea, select, details[open]")) return;
  byKeyboard = true;
  if (sheet() && key === "Tab") holdFocus(event);
  if (event.repeat && !(key in STEPS || key === "Tab")) event.preventDefault(); // or one press would make two moves
  if (sheet() || !$(".v-board") || event.defaultPrevented) return;
  document.querySelector(".v-phone").classList.add("v-keys");
  const chosen = shortcut(event);
  if (chosen?.matches(ROWS)) chooseRow(chosen);
  else if (chosen) {
    chosen.focus();
    chosen.click();
  } else if (key === "End") $("[data-do]:last-child")?.focus();
  else if (key in STEPS && !target.matches("[tabindex]:not(button)")) neighbour(target, key)?.focus();
  else return;
  event.preventDefault();
  paintTabStops();
});

document.addEventListener("pointerdown", () => {
  byKeyboard = false;
});
