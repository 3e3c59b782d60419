// Keeps the page in step with the server. Each change ends with an "updated" event on the document.
import { setClock } from "./clock.js";
import { morph } from "./morph.js";
import { keepingTheFocus } from "./steady.js";

const LONGEST_SILENCE = 12000; // two missed heartbeats
const RETRY = 1500;
const MAY_HAVE_MOVED = 20000; // of silence
// Only a laptop's bare address changes, and only a player has a code to scan.
const canMove = location.protocol === "http:" && /^[\d.]+$/.test(location.hostname) && document.body.matches(".phone");
const frame = document.querySelector("[data-stream]");
const offline = document.getElementById("offline");
const regions = {};
let source, watchdog;
let heard = 0;

// An update is a region's new HTML, or how much of the old to keep at each end and what goes between.
function updated(old, update) {
  if (typeof update === "string") return update;
  const [start, middle, end] = update;
  const points = [...old];
  return points.slice(0, start).join("") + middle + points.slice(points.length - end).join("");
}

function apply(changed) {
  for (const [name, update] of Object.entries(changed)) regions[name] = updated(regions[name], update);
  // A live list, since a region may bring others with it.
  keepingTheFocus(() => {
    for (const element of document.getElementsByTagName("div")) {
      const name = element.dataset.region;
      if (name && (name in changed || !element.hasChildNodes())) morph(element, regions[name]);
    }
  });
  document.dispatchEvent(new Event("updated"));
}

function reconnectIn(delay, isOffline) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => { if (isOffline) offline.hidden = false; connect(); }, delay);
}

// The old stream is closed, so that a message still on its way cannot say that all is well.
function goOffline() {
  source?.close();
  offline.hidden = false;
  reconnectIn(RETRY * (0.5 + Math.random()), true);
}

// The lesson was deleted, or the seat moved to another phone, while this page was away. A reload says so.
async function leaveIfUnwelcome() {
  const response = await fetch(frame.dataset.stream, { method: "HEAD" }).catch(() => null);
  if ([403, 404].includes(response?.status)) location.reload();
  // Devices wait for the lesson to come back, but only the teacher can bring it back.
  if (response?.headers.get("Workshop-Reason") === "store.damaged" && document.body.matches(".console")) location.reload();
}

function connect() {
  source?.close();
  clearTimeout(watchdog);
  // A browser allows six connections to a host over all its tabs, so a hidden tab gives its own up.
  if (document.hidden) return;
  offline.lastElementChild.hidden = !canMove || offline.hidden || performance.now() - heard < MAY_HAVE_MOVED;
  source = new EventSource(frame.dataset.stream);
  source.onmessage = (event) => {
    const message = JSON.parse(event.data);
    heard = performance.now();
    offline.hidden = true;
    // iOS ends a stream without an error, so silence counts as one.
    reconnectIn(LONGEST_SILENCE, true);
    if (Object.keys(message.regions).length) apply(message.regions);
    setClock(message.now, message.running);
  };
  source.onerror = () => {
    if (source.readyState === EventSource.CLOSED) leaveIfUnwelcome();
    goOffline();
  };
  reconnectIn(LONGEST_SILENCE / 2, true);
}

export function follow(query) {
  frame.dataset.stream = `${frame.dataset.stream.split("?")[0]}${query}`;
  connect();
}

// If the server answers a tap but the stream brings nothing, the stream is dead.
document.addEventListener("answered", (event) => {
  const changesThePage = event.detail.ok ? !event.detail.text : event.detail.reason === "play.stale";
  if (changesThePage && performance.now() - heard > 500) reconnectIn(2500, false);
});
// A laptop that dozes takes the server with it. Only its own pages may ask this, since plain http cannot.
const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
addEventListener("offline", goOffline);
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("pagehide", () => source?.close());
connect();
