// The overflow check of workshop/print/preflight.py, for a kit that the browser lays out.
function overflows(node) {
  const size = parseFloat(getComputedStyle(node.parentElement).fontSize);
  const range = document.createRange();
  range.selectNode(node);
  const boxes = "[data-field], .frame";
  for (let box = node.parentElement.closest(boxes); box; box = box.parentElement.closest(boxes)) {
    const room = box.getBoundingClientRect();
    for (const line of range.getClientRects()) {
      const middle = (line.top + line.bottom) / 2;
      const beyond = [
        room.left - line.left, line.right - room.right,
        room.top - (middle - 0.36 * size), middle + 0.5 * size - room.bottom,
      ];
      if (Math.max(...beyond) > 1) return true;
    }
  }
  return false;
}

function faults() {
  const found = new Set();
  const checked = new Set();
  const wording = document.getElementById("faults").dataset.fault;
  for (const frame of document.querySelectorAll(".frame")) {
    if (checked.has(frame.dataset.id + frame.textContent)) continue;
    checked.add(frame.dataset.id + frame.textContent);
    const walker = document.createTreeWalker(frame, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (!node.data.trim() || !overflows(node)) continue;
      const field = node.parentElement.closest("[data-field]")?.dataset.field ?? "text";
      found.add(wording.replace("%field", field).replace("%id", () => frame.dataset.id));
    }
  }
  return found;
}

addEventListener("load", async () => {
  document.getElementById("print").addEventListener("click", () => print());
  await document.fonts.ready;
  document.body.className = "measuring";
  const found = faults();
  const list = document.getElementById("faults");
  for (const fault of found) list.appendChild(document.createElement("p")).textContent = fault;
  list.hidden = !found.size;
  document.body.className = found.size ? "stopped" : "ready";
});
