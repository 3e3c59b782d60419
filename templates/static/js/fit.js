// Gives each `data-fit` grid the largest type, and the number of columns, at which its children are whole.
//
// In CSS, the grid's own font size is the largest that it may have, and it lays out `--across` columns, up to
// `--most-across`. If the type would be smaller than `--goal` rem, the parts that `data-fit` names are given up
// one by one: `data-without` lists them, for CSS to hide.

const SMALLEST = 0.5; // rem
const STEP = 0.02; // rem
const WORTHWHILE = 1.04; // a part is given up only for type this much larger, or to reach the goal
const fitted = new WeakMap();

const childrenOf = (grid) => [...grid.querySelectorAll(":scope > :not([data-region]), :scope > [data-region] > *")];

function apply(grid, { size, across, without }) {
  grid.style.fontSize = size ? `${size}rem` : "";
  grid.style.setProperty("--across", across);
  grid.dataset.without = without.join(" ");
}

// By offsets, which ignore animations. A child is never smaller than its content, so it outgrows its cell.
function fits(grid, layout) {
  apply(grid, layout);
  const children = childrenOf(grid);
  const column = Number.parseFloat(getComputedStyle(grid).gridTemplateColumns);
  const bottom = Math.max(...children.map((child) => child.offsetTop + child.offsetHeight));
  const tooTall = bottom - children[0].offsetTop > grid.clientHeight + 1;
  return !tooTall && children.every((child) => child.offsetWidth <= column + 1);
}

// Those that leave the last row as full as it can be. The likeliest is first, which spares most trials of the rest.
function columnCounts(count, most) {
  const counts = Array.from({ length: count }, (_, rows) => Math.ceil(count / (rows + 1)));
  const unlikeliness = (across) => Math.abs(across - Math.sqrt(2.2 * count));
  return [...new Set(counts)].filter((across) => across <= most).sort((a, b) => unlikeliness(a) - unlikeliness(b));
}

// The largest layout between these sizes, if there is one.
function largest(grid, without, counts, least, limit) {
  let best;
  for (const across of counts) {
    let [low, high] = [best ? best.size + STEP : least, limit];
    if (low > limit || !fits(grid, { size: low, across, without })) continue;
    if (fits(grid, { size: limit, across, without })) low = limit;
    while (high - low > STEP) {
      const size = (low + high) / 2;
      if (fits(grid, { size, across, without })) low = size;
      else high = size;
    }
    best = { size: low, across, without };
  }
  return best;
}

function choose(grid) {
  apply(grid, { across: 1, without: [] });
  const style = getComputedStyle(grid);
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const limit = Number.parseFloat(style.fontSize) / rem;
  const goal = Math.min(limit, Number(style.getPropertyValue("--goal")));
  const counts = columnCounts(childrenOf(grid).length, Number(style.getPropertyValue("--most-across")) || 1);
  const parts = grid.dataset.fit.split(" ").filter(Boolean);
  let best = largest(grid, [], counts, SMALLEST, limit) ?? { size: SMALLEST, across: counts[0], without: [] };
  for (let given = 1; given <= parts.length && best.size < goal; given++) {
    best = largest(grid, parts.slice(0, given), counts, Math.min(goal, best.size * WORTHWHILE), limit) ?? best;
  }
  return best;
}

// While the same people are on show, a layout that still fits is kept, so that scores do not jump about.
export function fitAll() {
  for (const grid of document.querySelectorAll("[data-fit]")) {
    const [first, ...others] = childrenOf(grid);
    if (!first) continue;
    const names = [...grid.querySelectorAll("bdi")].map((name) => name.textContent);
    const key = JSON.stringify([innerWidth, innerHeight, grid.className, others.length, names]);
    const last = fitted.get(grid);
    if (last?.key === key && last.first === first && fits(grid, last.layout)) continue;
    grid.toggleAttribute("data-fitting", true);
    const layout = choose(grid);
    grid.toggleAttribute("data-fitting", false);
    apply(grid, layout);
    fitted.set(grid, { key, first, layout });
  }
}

addEventListener("resize", fitAll);
fitAll();
