// What is clipped, covered or out of reach under `root`. What matches `inSight` must need no scrolling,
// and `boards` must be wholly in view. Text is at least `smallest` px, or what `larger` gives for its selector.
async ({ root, inSight, smallest, larger, boards }) => {
  const home = document.querySelector(root);
  await Promise.allSettled([...home.querySelectorAll("img:not([loading=lazy])")].map((image) => image.decode()));
  document.querySelectorAll(".tap-guard").forEach((guard) => guard.remove());
  // A notice lets taps through, and still hides what is under it.
  document.getElementById("notice").style.pointerEvents = "auto";
  const faults = new Set();
  const SLACK = 1.5;
  const named = (element) => element.id || element.getAttribute("class") || element.tagName;
  const words = (node) => node.textContent.trim().slice(0, 30) || named(node);
  const beyond = (a, b, [from, to]) => a[from] < b[from] - SLACK || a[to] > b[to] + SLACK;
  const AXES = { overflowX: ["left", "right"], overflowY: ["top", "bottom"] };
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const pageScrolls = getComputedStyle(document.body).overflowY !== "hidden" && document.documentElement.scrollHeight > innerHeight;

  // Nothing changes during a sweep, and each text has the same boxes around it as the last.
  const remembered = (find, known = new Map()) => (key) => known.get(key) ?? known.set(key, find(key)).get(key);
  const measured = remembered((box) => {
    const { overflowX, overflowY, display, position, fontSize } = getComputedStyle(box);
    const clips = (overflowX !== "visible" || overflowY !== "visible") && !["contents", "inline"].includes(display);
    return { overflowX, overflowY, display, position, fontSize, edge: clips && box.getBoundingClientRect() };
  });

  // The root's own opacity does not count, since tests use it to spare the painting.
  const faded = remembered((box) => box !== document.documentElement && (getComputedStyle(box).opacity === "0" || faded(box.parentElement)));
  const shown = (element) => element.checkVisibility({ visibilityProperty: true }) && !faded(element) && !element.closest(".unseen");

  // Null if it is in sight, "scroll" if scrolling reaches it, or else what cuts it off.
  function hiddenBy(rect, element) {
    let needsScrolling = false;
    for (const [overflow, sides] of Object.entries(AXES)) {
      let seen = rect;
      for (let box = element; box !== document.body; box = box.parentElement) {
        const style = measured(box), { edge } = style;
        if (edge && style[overflow] !== "visible" && beyond(seen, edge, sides)) {
          if (!["auto", "scroll"].includes(style[overflow]) || edge[sides[1]] - edge[sides[0]] < 30) return named(box);
          [needsScrolling, seen] = [true, edge];
        }
        if (style.position === "fixed") break;
      }
      if (beyond(seen, screen, sides)) {
        if (overflow === "overflowX" || !pageScrolls) return "the screen";
        needsScrolling = true;
      }
    }
    return needsScrolling ? "scroll" : null;
  }

  const opaque = (box) => getComputedStyle(box).backgroundColor !== "rgba(0, 0, 0, 0)" || box.matches("img");
  function coveredBy({ left, right, top, bottom }, element) {
    const middle = [(left + right) / 2, (top + bottom) / 2], uppermost = document.elementFromPoint(...middle);
    if (uppermost?.contains(element) || element.contains(uppermost)) return null; // which is quicker to ask
    for (const box of document.elementsFromPoint(...middle)) {
      if (box.contains(element) || element.contains(box)) return null;
      if (opaque(box)) return named(box);
    }
    return null;
  }

  function check(rect, element, what) {
    const cutter = hiddenBy(rect, element);
    if (cutter === "scroll") return void (inSight && element.closest(inSight) && faults.add(`out of sight: ${what}`));
    const cover = !cutter && coveredBy(rect, element);
    if (cutter || cover) faults.add(`${cutter ? `clipped by ${cutter}` : `covered by ${cover}`}: ${what}`);
  }

  const texts = document.createTreeWalker(home, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, range = document.createRange();
    let element = text.parentElement;
    if (!text.data.trim()) continue;
    while (measured(element).display === "contents") element = element.parentElement;
    if (!shown(element)) continue;
    const size = parseFloat(measured(element).fontSize) * (element.getScreenCTM?.().a ?? 1);
    const least = Math.max(smallest, ...Object.keys(larger ?? {}).filter((each) => element.closest(each)).map((each) => larger[each]));
    if (size > 0 && size < least) faults.add(`${size.toFixed(1)} px: ${words(text)}`);
    range.selectNode(text);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // The letters themselves, without the font's leading.
      const middle = (top + bottom) / 2;
      if (right > left) check({ left, right, top: middle - size * 0.36, bottom: middle + size * 0.42 }, element, words(text));
    }
  }
  for (const control of home.querySelectorAll("button, a[href], summary, input, select")) {
    if (shown(control)) check(control.getBoundingClientRect(), control, words(control));
  }
  const placed = [...(boards ? home.querySelectorAll(boards) : [])].filter(shown);
  const apart = (a, b) => Object.values(AXES).some(([from, to]) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) <= SLACK);
  for (const board of placed) {
    const rect = board.getBoundingClientRect();
    if (rect.width < 1 || rect.height < 1 || hiddenBy(rect, board.parentElement)) faults.add(`out of view: ${words(board)}`);
    const other = placed.find((each) => !each.contains(board) && !board.contains(each) && !apart(rect, each.getBoundingClientRect()));
    if (other) faults.add(`overlaps ${named(other)}: ${words(board)}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");
  document.getElementById("notice").style.pointerEvents = "";
  return [...faults];
}
