// What is wrong with the slide on show. `mayShorten` allows a name or a sentence to end in an ellipsis.
async ({ smallest, mayShorten }) => {
  const slide = document.querySelector(".slide");
  await Promise.all([...slide.querySelectorAll("img")].map((image) => image.decode()));
  const faults = [];
  const outside = (a, b, slack = 1.5) =>
    a.left < b.left - slack || a.right > b.right + slack || a.top < b.top - slack || a.bottom > b.bottom + slack;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
  const shortens = (style) => style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";

  const lines = [];
  const texts = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const words = texts.currentNode.data.trim().slice(0, 30), element = texts.currentNode.parentElement;
    if (!words || !element.getClientRects().length) continue;
    const size = parseFloat(getComputedStyle(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    if (size < smallest) faults.push(`${size.toFixed(1)} px: ${words}`);
    const range = document.createRange();
    range.selectNode(texts.currentNode);
    line: for (const { left, right, top, bottom } of range.getClientRects()) {
      // The letters themselves, without the font's leading.
      const ink = { left, right, top: (top + bottom) / 2 - size * 0.36, bottom: (top + bottom) / 2 + size * 0.42 };
      for (let box = element; box !== slide.parentElement; box = box.parentElement) {
        const style = getComputedStyle(box), edge = box.getBoundingClientRect();
        const bounds = style.overflow !== "visible" || style.backgroundColor !== "rgba(0, 0, 0, 0)";
        // A card's kind and a task's mark sit on its edge by design.
        if (!bounds || !outside(ink, edge) || element.matches(".vc-kind, .xmark")) continue;
        if (!(mayShorten && shortens(style))) faults.push(`clipped by ${box.getAttribute("class") ?? box.tagName}: ${words}`);
        continue line;
      }
      lines.push({ ink, words, node: texts.currentNode });
    }
  }
  for (const a of lines) {
    const under = lines.find((b) => a.node !== b.node && overlap(a.ink, b.ink));
    if (under) faults.push(`${a.words} is over ${under.words}`);
  }

  for (const part of slide.querySelectorAll(".chart > *, .chart-body > *, .lesson > *, .lesson-body > *, .lesson-row > *, img, image")) {
    if (!part.getClientRects().length) continue;
    const home = part.matches("img") ? slide : (part.ownerSVGElement ?? part.parentElement);
    if (outside(part.getBoundingClientRect(), home.getBoundingClientRect())) faults.push(`spills: ${part.outerHTML.slice(0, 70)}`);
  }
  if (outside(slide.getBoundingClientRect(), { left: 0, top: 0, right: innerWidth, bottom: innerHeight })) faults.push("off the screen");
  if (slide.querySelector("[style]")) faults.push("an inline style");
  if (slide.querySelector("svg:not([aria-label], [aria-hidden]), img:not([alt])")) faults.push("no text alternative");
  return faults;
}
