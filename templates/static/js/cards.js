// Uploads own cards as soon as a file is chosen, and keeps its faults on the page while they are mended.

import { send } from "./forms.js";

const [form, checking, faults] = ["upload", "checking", "faults"].map((id) => document.getElementById(id));

async function upload(file) {
  if (file.size > Number(form.dataset.most)) return { ok: false, text: form.dataset.tooLarge };
  checking.hidden = false;
  const answer = await send(form, {}, { quiet: true });
  checking.hidden = true;
  return answer;
}

form.addEventListener("change", async ({ target }) => {
  if (!target.files.length) return;
  faults.hidden = true;
  const { ok, text } = await upload(target.files[0]);
  form.reset(); // or choosing the same file again, once mended, would do nothing
  if (ok || !text) return;
  faults.textContent = text;
  faults.hidden = false;
  faults.focus();
});
