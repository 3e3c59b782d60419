// Shows a card, and uploads an image, as soon as it is chosen. A refusal stays on the page.

const [which, form, checking, faults] = ["which", "upload", "checking", "faults"].map((id) => document.getElementById(id));

which.addEventListener("change", () => which.submit());

async function upload(file, body) {
  if (file.size > Number(form.dataset.most)) return form.dataset.tooLarge;
  const response = await fetch(form.action, { method: "POST", body });
  if (!response.ok) return response.text();
  location.assign(response.url);
  return "";
}

form?.addEventListener("change", async ({ target }) => {
  if (!target.files.length) return;
  const body = new FormData(form);
  faults.hidden = target.disabled = true;
  checking.hidden = false;
  faults.textContent = await upload(target.files[0], body).catch(() => document.body.dataset.unreachable);
  faults.hidden = !faults.textContent;
  faults.focus();
  checking.hidden = true;
  target.disabled = false;
  form.reset(); // or choosing the same file again would do nothing
});
