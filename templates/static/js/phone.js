// What every game's phone screen shares: saying "I am still here", hints, notices, and the link to a review.
import { notify } from "./forms.js";

const SPEAK_UP_EVERY = 20000;
const page = () => document.querySelector("[data-player]")?.dataset;
let timer;

// The server cannot tell from its stream that a phone has lost the Wi-Fi.
function speakUpLater() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (page() && !document.hidden) fetch(`${page().player}/here`, { method: "POST" }).catch(() => {});
    speakUpLater();
  }, SPEAK_UP_EVERY);
}
document.addEventListener("answered", speakUpLater);
speakUpLater();

async function askForHint() {
  try {
    const response = await fetch(`${page().player}/hint`, { method: "POST" });
    notify(await response.text(), !response.ok);
    const move = JSON.parse(response.headers.get("Workshop-Move"));
    if (move) document.dispatchEvent(new CustomEvent("hint", { detail: move }));
  } catch {
    notify(document.body.dataset.unreachable, true);
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-hint], [data-review]")) notify(page().thinking);
  if (target.closest("[data-hint]")) askForHint();
});

// A game's markup is shared between seats, so it cannot hold this player's address.
function linkReviews() {
  for (const link of document.querySelectorAll("a[data-review]")) link.href = `${page().player}/review`;
}

function sayOnce() {
  for (const { dataset, textContent } of document.querySelectorAll("[data-say]")) {
    const key = `said ${location.pathname} ${dataset.say}`;
    if (!sessionStorage.getItem(key)) notify(textContent);
    sessionStorage.setItem(key, "yes");
  }
}

function update() {
  // The table has changed its game, and this page has only the old one's files.
  const loaded = document.querySelector("meta[name=game]")?.content;
  if (loaded && page()?.game && page().game !== loaded) location.reload();
  linkReviews();
  sayOnce();
  const onward = document.querySelector("a[data-follow]");
  if (onward) location.replace(onward.href);
}
document.addEventListener("updated", update);
update();
