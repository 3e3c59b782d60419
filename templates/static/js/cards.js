// Uploads own cards as soon as a file is chosen, and keeps its faults on the page while they are mended.

import { ask } from "./bench.js";

const [form, checking, faults] = ["upload", "checking", "faults"].map((id) => document.getElementById(id));

form.addEventListener("change", async ({ target }) => {
  if (!target.files.length) return;
  faults.hidden = true;
  document.getElementById("notes")?.remove(); // they were about the last file
  checking.hidden = false;
  const body = new FormData(form);
  target.disabled = true; // a second file builds on the first, so it must wait for it
  try {
    if (target.files[0].size > Number(form.dataset.most)) throw new Error(form.dataset.tooLarge);
    location.assign((await ask(form.action, { method: "POST", body })).url);
  } catch (error) {
    faults.textContent = error.message;
    faults.hidden = false;
    faults.focus();
  } finally {
    checking.hidden = true;
    target.disabled = false;
    form.reset(); // or choosing the same file again, once mended, would do nothing
  }
});
