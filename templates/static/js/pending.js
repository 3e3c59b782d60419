// A table's taps go to the server in order. Each is pending until the page shows it, or it is refused.
// A "pending" event on the form says that the list has changed.
import { bodyOf, deliver, unreachable } from "./requests.js";

// A tap carries an id, so it is safe to send again when the answer is lost.
const PATIENCE = { timeout: 4000, retries: 4 };
const LONGEST_UNSHOWN = 3000; // ms from its answer
let taps = [];
let newest;

const tapsOn = (form) => taps.filter((tap) => tap.form === form);
const sameFields = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const pendingMoves = (form) =>
  tapsOn(form).flatMap(({ fields }) => (fields.move ? [JSON.parse(fields.move)] : []));

function markButtons() {
  for (const button of document.querySelectorAll("form:has([name=decision]) button[name]")) {
    const pending = tapsOn(button.form).some(({ fields }) => fields[button.name] === button.value);
    button.classList.toggle("pending", pending);
  }
}

function changed(form) {
  markButtons();
  form.dispatchEvent(new Event("pending", { bubbles: true }));
}

function forget(tap) {
  taps = taps.filter((other) => other !== tap);
  changed(tap.form);
}

async function answerTo(tap, ahead, body, options) {
  // A tap that waited behind a refused one was chosen for a table that never came to be.
  if (ahead && !(await ahead.answer).ok) return { ok: false };
  const counted = new Promise((resolve) => {
    tap.count = () => resolve({ ok: true, text: "" });
  });
  const isOld = () => tap !== newest;
  return Promise.race([counted, deliver(tap.form, body, { ...PATIENCE, isOld, ...options })]).catch(unreachable);
}

// Resolves to {ok, reason, text}. Only a tap that may `repeat` is taken while its like is pending.
export async function sendTap(form, fields, { repeat = false, ...options } = {}) {
  if (!repeat && tapsOn(form).some((tap) => sameFields(tap.fields, fields))) return { ok: false };
  const ahead = tapsOn(form).at(-1);
  const tap = { form, fields, id: crypto.getRandomValues(new Uint32Array(2)).join("-") };
  const body = bodyOf(form, { ...fields, submission: tap.id, after: ahead?.id ?? "" });
  tap.answer = answerTo(tap, ahead, body, options);
  taps.push(tap);
  newest = tap;
  changed(form);
  const answer = await tap.answer;
  // Only a device's page says which move it shows.
  if (answer.ok && fields.move && "counted" in (form.elements.decision?.dataset ?? {})) {
    setTimeout(() => taps.includes(tap) && forget(tap), LONGEST_UNSHOWN);
  } else forget(tap);
  return answer;
}

// It captures, so that a game which draws the update knows what is still pending.
addEventListener(
  "updated",
  () => {
    for (const form of new Set(taps.map((tap) => tap.form))) {
      const own = tapsOn(form);
      const latest = own.findIndex(({ id }) => id === form.elements.decision?.dataset.counted);
      const shown = own.filter((_, index) => index <= latest);
      for (const tap of shown) tap.count?.();
      taps = taps.filter((tap) => !shown.includes(tap));
    }
    markButtons();
  },
  true,
);
