// Sends forms without leaving the page, and shows what the server says.
import { keepDraft } from "./drafts.js";

const TIMEOUT = 15000;
const RETRIES = 3;
let noticeTimer;

export function notify(text, refused = false) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  notice.classList.toggle("refused", refused);
  // A game's first status line says whose turn it is, and must stay in sight.
  const prompt = document.querySelector(".phone .table-screen [role=status]")?.getBoundingClientRect();
  notice.style.top = prompt?.height && prompt.bottom < innerHeight / 2 ? `${prompt.bottom + 8}px` : "";
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), 3000 + 60 * text.length);
}

async function post(url, body, retries) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT);
  try {
    const response = await fetch(url, { method: "POST", body, signal: controller.signal });
    return { response, text: await response.text() };
  } catch (error) {
    if (!retries) throw error;
    await new Promise((resolve) => setTimeout(resolve, 1000));
    return post(url, body, retries - 1);
  } finally {
    clearTimeout(timer);
  }
}

// Resolves to {ok, reason, text}. `quiet` leaves it to the caller to show the answer.
export async function send(form, fields = {}, { url = form.action, quiet = false } = {}) {
  if (form.sending) return { ok: false };
  const data = new FormData(form);
  for (const [name, value] of Object.entries(fields)) data.set(name, value);
  // A move carries an id, so it is safe to send again when the answer is lost.
  const isMove = data.has("decision");
  if (isMove) data.set("submission", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
  form.sending = true;
  try {
    const { response, text } = await post(url, body, isMove ? RETRIES : 0);
    if (response.redirected) location.assign(response.url);
    else if (response.ok && "reload" in form.dataset) location.reload();
    else if (!quiet) notify(text, !response.ok);
    const answer = { ok: response.ok, reason: response.headers.get("Workshop-Reason"), text };
    form.dispatchEvent(new CustomEvent("answered", { bubbles: true, detail: answer }));
    return answer;
  } catch {
    notify(document.body.dataset.unreachable, true);
    return { ok: false };
  } finally {
    form.sending = false;
  }
}

export const sendMove = (form, move, options) => send(form, { move: JSON.stringify(move) }, options);

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.method !== "post" || event.defaultPrevented || "plain" in form.dataset) return;
  event.preventDefault();
  if (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm)) return;
  if ("keepsDraft" in form.dataset) keepDraft();
  const fields = submitter?.name ? { [submitter.name]: submitter.value } : {};
  const url = submitter?.hasAttribute("formaction") ? submitter.formAction : form.action;
  const { ok } = await send(form, fields, { url });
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
