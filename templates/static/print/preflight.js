// The overflow check of workshop/print/engines/overflow.py, for faces that a browser lays out.
const BOXES = "[data-field], .frame, .document";

function overflows(node, zoom) {
  const size = zoom * parseFloat(getComputedStyle(node.parentElement).fontSize);
  const range = document.createRange();
  range.selectNode(node);
  for (let box = node.parentElement.closest(BOXES); box; box = box.parentElement.closest(BOXES)) {
    const room = box.getBoundingClientRect();
    // A document may reach 5 mm into its page's margins.
    const slack = zoom * (box.matches(".document") ? 19 : 1);
    for (const line of range.getClientRects()) {
      const middle = (line.top + line.bottom) / 2;
      const beyond = [
        room.left - line.left,
        line.right - room.right,
        room.top - (middle - 0.36 * size),
        middle + 0.5 * size - room.bottom,
      ];
      if (Math.max(...beyond) > slack) return true;
    }
  }
  return false;
}

// The names of the fields whose text does not fit.
// biome-ignore lint/correctness/noUnusedVariables: page.js or headless.js follows this in one script
function overflowing(face, zoom = 1) {
  const fields = new Set();
  const walker = document.createTreeWalker(face, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.data.trim() && overflows(node, zoom)) {
      fields.add(node.parentElement.closest("[data-field]")?.dataset.field ?? "text");
    }
  }
  return fields;
}
