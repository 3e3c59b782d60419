// Copies the join link. Plain http has no clipboard, so there the link is left selected.
import { notify } from "./requests.js";

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    notify(button.dataset.copied);
  } catch {
    notify(button.dataset.notCopied);
  }
});
