// The backups' page: sends a chosen file at once, and says that slow work is under way.
import { notify } from "./requests.js";

for (const form of document.querySelectorAll("form[data-slow]")) {
  const status = form.querySelector("[role=status]");
  form.addEventListener("submit", (event) => {
    if (!status.hidden) event.preventDefault();
    status.hidden = false;
  });
  form.querySelector("[data-choose]")?.addEventListener("click", () => status.hidden && form.elements.file.click());
  form.addEventListener("change", ({ target }) => {
    if (target.files[0]?.size > form.dataset.megabytes * 2 ** 20) {
      notify(form.dataset.tooLarge, true);
      form.reset();
    } else if (target.files.length) form.requestSubmit();
  });
  // The Back button shows the page as it was left.
  addEventListener("pageshow", () => {
    status.hidden = true;
    form.reset();
  });
}
