// Shows an overruled grade, and copies the column.
import "./cells.js";
import { notify } from "../js/forms.js";
import { allSaved } from "./saving.js";

const rows = [...document.querySelectorAll(".grades tbody tr")];
const copying = document.getElementById("copying");

document.addEventListener("settled", ({ target: cell }) => {
  const row = cell.closest("tr");
  row.querySelector(".grade b").textContent = cell.value || row.dataset.workedOut;
  row.classList.toggle("overruled", cell.value !== "");
});

// A student without a grade keeps an empty line, or everyone below would get a neighbour's.
function lines(upToNumber) {
  const grades = new Map(rows.map((row) => [Number(row.dataset.number), row.querySelector(".grade b").textContent]));
  return upToNumber ? Array.from({ length: upToNumber }, (_, n) => grades.get(n + 1) ?? "") : [...grades.values()];
}

// Plain http has no clipboard API. If the old way fails too, the text is left selected.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const field = document.getElementById("column");
    Object.assign(field, { value: text, hidden: false }).select();
    field.hidden = document.execCommand("copy");
    return field.hidden;
  }
}

copying?.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-rows]")) return;
  await allSaved();
  const column = lines(Number(target.dataset.rows));
  const flagged = rows.filter((row) => row.matches(".flagged:not(.overruled)")).length;
  const { copied, byHand, flagged: warning } = copying.dataset;
  const said = (await copy(`${column.join("\n")}\n`)) ? copied.replace("#", column.length) : byHand;
  notify(flagged ? `${said}\n${warning.replace("#", flagged)}` : said, flagged > 0);
});
