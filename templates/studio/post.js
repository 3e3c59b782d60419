// Posts fields or a file. Rejects with words for the user.
export async function post(url, fields, patience = 90000) {
  const body = Object.values(fields).some((value) => value instanceof Blob) ? new FormData() : new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  if (document.body.dataset.console) body.set("console", document.body.dataset.console);
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  const response = await fetch(url, { method: "POST", body, signal: giveUp.signal }).catch(() => null);
  clearTimeout(timer);
  if (!response) throw new Error(document.body.dataset.unreachable);
  if (!response.ok) throw new Error(await response.text());
  return response;
}
