// Saves the take-home page as a picture. Over plain http, Chrome blocks the download of a web page or a PDF.
import { pictureOf } from "./picture.js";

const [save, advice, shown] = ["save", "advice", "picture"].map((id) => document.getElementById(id));
const page = document.querySelector("main");

// A tablet that wakes in another student's hands must not still show the page.
document.addEventListener("visibilitychange", async () => {
  if (document.hidden) return;
  const response = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if ([403, 404].includes(response?.status)) location.reload();
});

save.addEventListener("click", async () => {
  save.disabled = true;
  try {
    shown.src ||= URL.createObjectURL(await pictureOf(page));
    // An app's own browser downloads nothing, but lets a picture be held and saved.
    shown.hidden = false;
    page.hidden = true;
    advice.textContent = advice.dataset.saved;
    Object.assign(document.createElement("a"), { href: shown.src, download: save.dataset.file }).click();
  } catch {
    advice.textContent = advice.dataset.failed;
  }
  save.disabled = false;
});
