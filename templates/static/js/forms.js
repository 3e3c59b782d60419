// Sends forms without leaving the page.
import "./edits.js";
import { sendTap } from "./pending.js";
import { bodyOf, deliver, unreachable } from "./requests.js";

export { pendingMoves } from "./pending.js";
export { notify } from "./requests.js";

export const sendMove = (form, move, options) => sendTap(form, { move: JSON.stringify(move) }, options);

// For what is no move: it is sent once, and at once.
export const send = (form, fields = {}, options = {}) =>
  deliver(form, bodyOf(form, fields), options).catch(unreachable);

async function submit(form, submitter) {
  const fields = submitter?.name ? { [submitter.name]: submitter.value } : {};
  const url = submitter?.hasAttribute("formaction") ? submitter.formAction : form.action;
  const repeat = submitter?.hasAttribute("data-repeat");
  if (form.elements.decision) return sendTap(form, fields, { url, repeat });
  if (form.sending && !repeat) return { ok: false };
  form.sending = true;
  submitter?.classList.add("pending");
  const answer = await send(form, fields, { url });
  form.sending = false;
  submitter?.classList.remove("pending");
  return answer;
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.method !== "post" || event.defaultPrevented || "plain" in form.dataset) return;
  event.preventDefault();
  if (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm)) return;
  const { ok } = await submit(form, submitter);
  if (ok && "clear" in form.dataset) form.reset();
  if (ok && "close" in form.dataset) form.closest("details")?.removeAttribute("open");
});

// A menu closes on a tap outside it, or on Escape.
function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}
document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => {
  // An input method uses Escape to drop what is half typed.
  if (event.key !== "Escape" || event.isComposing || event.keyCode === 229) return;
  event.target.closest?.("details.menu")?.querySelector("summary").focus();
  closeMenus(null);
});

for (const form of document.querySelectorAll("form[data-send-on-load]")) send(form);
