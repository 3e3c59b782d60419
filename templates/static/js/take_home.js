// Saves the take-home page as a picture. Over plain http, Chrome blocks the download of a web page or a PDF.
import { pictureOf } from "./picture.js";

const [save, advice, shown] = ["save", "advice", "picture"].map((id) => document.getElementById(id));
const page = document.querySelector("main");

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
