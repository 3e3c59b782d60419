// A presenter's clicker is a keyboard. It turns the slides from the console, or from a projector in the same browser.
import { notify } from "./forms.js";

const STEPS = { PageDown: 1, ArrowRight: 1, ArrowDown: 1, " ": 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };
let tabbing = false; // Space then presses the button that was tabbed to

addEventListener("pointerdown", () => { tabbing = false; });

addEventListener("keydown", async (event) => {
  if (event.key === "Tab") tabbing = true;
  const [url, by] = [document.querySelector("body:not(.watching) [data-slides]")?.dataset.slides, STEPS[event.key]];
  const busy = event.target.closest?.("input, select, textarea") || (event.key === " " && tabbing);
  if (!url || !by || busy || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  // Or letting go of Space would press the button that was last clicked.
  if (!tabbing) document.activeElement?.blur();
  if (event.repeat) return;
  const response = await fetch(url, { method: "POST", body: new URLSearchParams({ by, ...(document.body.dataset.console && { console: document.body.dataset.console }) }) }).catch(() => null);
  if (!response?.ok) notify(response ? await response.text() : document.body.dataset.unreachable, true);
});
