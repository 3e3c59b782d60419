// A shared device is sent a hand only after its holder has said who they are, and only while they keep hold of it.
import { follow } from "./live.js";

let held = false;

// The hand is hidden at once, since the server's cover may be slow to come.
function letGo() {
  if (!held) return;
  held = false;
  document.body.classList.add("let-go");
  follow("");
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-held]");
  if (target.closest("[data-pass]")) letGo();
  if (!button) return;
  held = true;
  follow(`?held=${button.dataset.held}`);
});

document.addEventListener("updated", () => {
  document.body.classList.remove("let-go"); // the old stream is closed, so this came from the new one
  // A class puts its devices down when the lesson is paused.
  if (document.querySelector(".cover")) letGo();
});
document.addEventListener("countdown", ({ target, detail: seconds }) => {
  if (held && seconds === 0) target.closest("[data-pass-at]")?.click();
});
document.addEventListener("visibilitychange", () => document.hidden && letGo());
addEventListener("pagehide", letGo);
