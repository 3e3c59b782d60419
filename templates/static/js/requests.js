// Posts to the server, and shows what it says.

import { keepDraft } from "./drafts.js";

let noticeTimer;

export function notify(text, refused = false) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  notice.classList.toggle("refused", refused);
  // A game's first status line says whose turn it is, and must stay in sight. A game may name more.
  const inSight = ["[data-above-notices]", ".phone .table-screen [role=status]"].map((it) =>
    document.querySelector(it),
  );
  const prompt = inSight.find(Boolean)?.getBoundingClientRect();
  notice.style.top = prompt?.height && prompt.bottom < innerHeight / 2 ? `${prompt.bottom + 8}px` : "";
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => notice.replaceChildren(), 3000 + 60 * text.length);
}

const AFTER_RELOAD = "notice after reload";

// What is typed in any form but the one that was `saved` is kept.
export function reload(saved, notice) {
  keepDraft((field) => field.form !== saved);
  sessionStorage.setItem(AFTER_RELOAD, JSON.stringify([notice, !saved]));
  location.reload();
}

if (sessionStorage.getItem(AFTER_RELOAD)) notify(...JSON.parse(sessionStorage.getItem(AFTER_RELOAD)));
sessionStorage.removeItem(AFTER_RELOAD);

async function post(url, body, { timeout = 15000, retries = 0 }) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeout);
  try {
    const response = await fetch(url, { method: "POST", body, signal: controller.signal });
    return { response, text: await response.text() };
  } catch (error) {
    if (!retries) throw error;
    await new Promise((resolve) => setTimeout(resolve, 700));
    return post(url, body, { timeout, retries: retries - 1 });
  } finally {
    clearTimeout(timer);
  }
}

export function bodyOf(form, fields) {
  const data = new FormData(form);
  for (const [name, value] of Object.entries(fields)) data.set(name, value);
  return form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
}

// Resolves to {ok, reason, text}, or rejects if there was no answer. `quiet` leaves the text to the caller.
// A success that `isOld` leaves a later request's notice alone.
export async function deliver(form, body, { url = form.action, quiet = false, isOld, ...patience } = {}) {
  const { response, text } = await post(url, body, patience);
  const answer = { ok: response.ok, reason: response.headers.get("Workshop-Reason"), text };
  if (response.redirected) location.assign(response.url);
  else if (response.ok && "reload" in form.dataset) reload(form, text);
  else if (answer.reason === "form.changed_meanwhile") reload(null, text);
  else if (!quiet && !(response.ok && isOld?.())) notify(text, !response.ok);
  form.dispatchEvent(new CustomEvent("answered", { bubbles: true, detail: answer }));
  return answer;
}

export function unreachable() {
  notify(document.body.dataset.unreachable, true);
  return { ok: false };
}
