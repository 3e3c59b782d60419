// Saves marks one after another, so that an undo cannot overtake its mark.
import { send } from "../js/forms.js";

let queue = Promise.resolve();
let waiting = 0;

// `was` is what the page showed. If the mark has changed since, the server refuses and the page reloads.
export function save(url, was, value) {
  const fields = { value, was: new URLSearchParams({ value: was }) };
  waiting += 1;
  queue = queue.then(() => send(document.getElementById("marks"), fields, { url })).finally(() => (waiting -= 1));
  return queue;
}

export const allSaved = () => queue;

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !waiting) return;
  event.preventDefault();
  if ((await queue).ok) location.assign(link.href);
});

// The Back button would show marks as they were.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
