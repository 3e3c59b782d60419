// Numbers that are saved as each is left. Enter and the arrows go down and up, as in a spreadsheet.
import { notify } from "../js/forms.js";
import { save } from "./saving.js";

document.addEventListener("change", async ({ target: cell }) => {
  if (!cell.matches(".cell")) return;
  const was = cell.defaultValue;
  if (!cell.validity.valid) {
    notify(cell.dataset.invalid, true);
    cell.value = was;
    cell.dataset.state = "refused";
    return;
  }
  cell.value = cell.defaultValue = cell.value && String(cell.valueAsNumber);
  const { ok } = await save(cell.dataset.url, was, cell.value);
  if (!ok) cell.value = cell.defaultValue = was;
  cell.dataset.state = ok ? "saved" : "refused";
  cell.dispatchEvent(new Event("settled", { bubbles: true }));
});

document.addEventListener("keydown", (event) => {
  const { target: cell, key, shiftKey } = event;
  const step = { Enter: shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[key];
  if (!step || !cell.matches(".cell")) return;
  event.preventDefault();
  const row = cell.closest("tbody").rows[cell.closest("tr").sectionRowIndex + step];
  const next = row?.cells[cell.closest("td").cellIndex].querySelector(".cell") ?? cell;
  cell.blur();
  next.focus();
  next.select();
});
