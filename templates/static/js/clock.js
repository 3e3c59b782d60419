// Runs every countdown and stopwatch from the lesson's own time. The device's date is never read.

let lesson = null;

export function setClock(now, running) {
  lesson = { now, running, heard: performance.now() };
  showTimes();
}

function showTimes() {
  if (!lesson) return;
  const now = lesson.now + (lesson.running ? (performance.now() - lesson.heard) / 1000 : 0);
  for (const element of document.querySelectorAll("[data-until], [data-since]")) {
    const { until, since } = element.dataset;
    const seconds = Math.max(0, until ? Math.ceil(until - now - 0.05) : Math.floor(now - since));
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (element.textContent === text) continue;
    element.textContent = text;
    if (until) element.dispatchEvent(new CustomEvent("countdown", { bubbles: true, detail: seconds }));
  }
}

setInterval(showTimes, 200);
