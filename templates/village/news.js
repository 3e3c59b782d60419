// News takes the event's place on its line for a moment. A closing's story waits until the player is free.
import { forget, hasRead, tell } from "./dialog.js";
import { celebrate, flip } from "./motion.js";
import { $, $$, mySeat, names, remember, remembered, say, state, word } from "./state.js";

const FLASH = 3500; // ms
let flashes = []; // the first is shown
let timer;
let known = { closings: new Map() };

export function showFlash() {
  const line = $(".v-flash");
  if (!line) return;
  say(line, flashes[0]?.text);
  line.dataset.open = flashes[0]?.opens ?? "log";
}

function nextFlash() {
  clearTimeout(timer);
  showFlash();
  if (!flashes.length) return;
  flip($(".v-flash"));
  const { text, urgent } = flashes[0];
  const time = urgent ? 2 * FLASH : flashes.length > 2 ? FLASH / 2 : FLASH + 30 * text.length;
  timer = setTimeout(() => {
    flashes.shift();
    nextFlash();
  }, time);
}

// What is `urgent` goes first. A tap on it `opens` that sheet.
export function flash(text, { urgent = false, opens } = {}) {
  const [shown, ...rest] = flashes;
  // Only the newest of the others are kept, or the line would tell of what is long past.
  const kept = rest.filter((one, index) => one.urgent || index >= rest.length - 2);
  const item = { text, urgent, opens };
  flashes = urgent || !shown ? [item, ...flashes] : [shown, ...kept, item];
  if (flashes[0] === item) nextFlash();
}

// A new round's event must be seen. Only the news of a closing, which may have ended the last round, stays.
export function forgetFlashes() {
  flashes = flashes.filter(({ opens }) => opens).slice(-1);
  nextFlash();
}

function isNew(id) {
  const key = `told ${location.pathname} ${id}`;
  const before = remembered(key);
  remember(key);
  return !before;
}

// In order, a project closes as a turn ends, so the next player's turn is as good as begun.
function isFree(closedIn) {
  const { number, awaited, together } = state.round;
  if (together) return !state.moves.length || closedIn < number;
  return !state.moves.length && (awaited[0] + 1) % names().length !== mySeat();
}

function followUndoing(match, closings) {
  for (const [id, project] of match === known.match ? known.closings : []) {
    if (closings.has(id)) continue;
    forget(id);
    flashes = flashes.filter(({ opens }) => opens !== id);
    if ([...closings.values()].includes(project)) nextFlash();
    else flash(word("reopened", project), { urgent: true });
  }
  known = { match, closings };
}

export function followNews() {
  if (!$("[data-match]")) return;
  const items = $$("[data-closing]").map(({ dataset }) => dataset);
  const over = !$(".v-board");
  const round = over ? Number(items.at(-1)?.inRound) : state.round.number;
  followUndoing($("[data-match]").dataset.match, new Map(items.map((item) => [item.closing, item.name])));
  for (const { closing, name, inRound, points } of items.filter((item) => item.inRound >= round - 1)) {
    if (isNew(closing)) {
      const scored = Number(points.split(" ")[mySeat()]);
      flash([word("closed", name), ...(scored ? [word("you_scored", scored)] : [])].join(" "), { opens: closing });
      celebrate();
    }
    if (!hasRead(closing) && (over || isFree(Number(inRound)))) tell(closing);
  }
  for (const { dataset } of $$("[data-trade]")) {
    if (Number(dataset.inRound) === round && isNew(dataset.trade)) flash(dataset.flash, { urgent: true });
  }
}
