// Taps that stand for several moves: a token begins a contribution, and "End turn" settles first.
import { notify, sendMove } from "../js/forms.js";
import { sendTap } from "../js/pending.js";
import { positionOf } from "./board.js";
import { has } from "./moves.js";
import { $, $$, can, form, mySeat, pending, placeOf, state, step, word } from "./state.js";

export const DOUBLE_TAP = 550; // ms
const TOP_POSITION = 6;
let last = { at: -Infinity }; // the latest tap on a token that counted
let undoing = false;

// Why a contribution could not raise it. It must be known first, since contributing costs an action.
function obstacle(token) {
  const started = Number(token.closest("[data-site]").dataset.initiator) === mySeat();
  if (!(started || token.matches(`.v-s${mySeat()}`))) return "no.token";
  return atItsLimit(token);
}

function atItsLimit(token) {
  if (token.closest(".v-met")) return "no.goal";
  return positionOf(token) >= TOP_POSITION ? "no.top" : undefined;
}

// The server's legal moves, and those that one tap reaches by way of them.
export function withShortcuts(moves) {
  const tokens = has({ do: "contribute" }, moves) ? $$("[data-track]").filter((token) => !obstacle(token)) : [];
  const ending = has({ do: "settle" }, moves) || has({ do: "done" }, moves) ? [{ do: "end_turn" }] : [];
  return [...moves, ...tokens.map((token) => ({ do: "point", ...placeOf(token) })), ...ending];
}

// The steps and the actions that will be left when the taps on their way have counted.
function left() {
  let steps = ["raise", "drop"].includes(step()) ? Number($(".v-top").dataset.left) : 0;
  let actions = Number($("[data-actions]")?.dataset.actions ?? 0);
  for (const move of pending()) {
    if (move.do === "contribute") [steps, actions] = [state.round.contribute, actions - 1];
    else steps = move.do === "point" ? steps - 1 : 0;
  }
  return { steps, actions };
}

export const justCounted = (place) => performance.now() - last.at < DOUBLE_TAP && has(place, [last]);

// After a contribution's last step the token rests, so that a tap too many does not spend another action.
export const isResting = (place) => justCounted(place) && left().steps <= 0;

// The moves that a tap on a token makes. One that is illegal is sent too, since the answer says why not.
export function movesFor(token) {
  const place = placeOf(token);
  const point = { do: "point", ...place };
  const { steps, actions } = left();
  const stuck = step() === "drop" ? positionOf(token) === 1 : atItsLimit(token);
  if (isResting(place) || (stuck && justCounted(place))) return [];
  if (steps <= 0 && obstacle(token)) {
    notify(word(obstacle(token)), true);
    return [];
  }
  const affordable = pending().length ? actions > 0 : can({ do: "contribute" });
  if (steps <= 0 && !affordable) return [{ do: "contribute" }];
  last = { ...place, at: performance.now() };
  return steps > 0 ? [point] : [{ do: "contribute" }, point];
}

export function movesToEnd() {
  const before = can({ do: "done" }) ? ["done", "settle"] : can({ do: "settle" }) ? ["settle"] : [];
  return [...before, "end_turn"].map((name) => ({ do: name }));
}

// Each waits for the one before it, and is dropped if that is refused. Resolves to whether all counted.
export async function sendAll(moves) {
  undoing = false;
  const repeat = ["contribute", "point"].includes(moves[0].do);
  const answers = await Promise.all(moves.map((move) => sendMove(form(), move, { repeat })));
  if (moves[0].do === "contribute" && answers[0].ok && !answers.at(-1).ok) {
    undoing = true;
    finishUndoing();
  }
  return answers.every(({ ok }) => ok);
}

const isUnused = () => "contributing" in $(".v-top").dataset && left().steps === state.round.contribute;

export function noteUndo() {
  undoing = !isUnused();
}

// A contribution began with its first step, so it goes when that step does.
export function finishUndoing() {
  if (!(undoing && $(".v-top") && isUnused() && !pending().length)) return;
  undoing = false;
  // Quietly, or its answer would wipe the notice that says why the step was refused.
  sendTap(form(), { undo: "" }, { repeat: true, quiet: true });
}
