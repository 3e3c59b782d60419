// Changes that the server has not confirmed. They outlast a reload, and the server counts a repeated one once.

const KEY = `changes ${document.body.dataset.console} ${location.pathname}`;
const AT_ONCE = 50;
const waiting = JSON.parse(sessionStorage.getItem(KEY)) ?? [];

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(10)), (n) => (n % 36).toString(36)).join("");
export const isEmpty = () => !waiting.length;
const keep = () => sessionStorage.setItem(KEY, JSON.stringify(waiting));

export function put(change) {
  const last = waiting.at(-1);
  const sameCell =
    change.do === "set" && ["do", "card", "column", "burst"].every((name) => last?.[name] === change[name]);
  if (sameCell && !last.sent) last.value = change.value;
  else waiting.push({ id: newId(), ...change });
  keep();
}

// The oldest, which stay here until they are `confirmed`.
export function next() {
  const batch = waiting.slice(0, AT_ONCE);
  for (const change of batch) change.sent = true;
  keep();
  return batch;
}

export function confirmed(batch) {
  waiting.splice(0, batch.length);
  keep();
}
