// Announces headlines one at a time, and lets a table's sentences of praise take turns.

const stage = document.getElementById("announcement");
const seen = new Set();
const queue = [];

function announceNext() {
  stage.replaceChildren(...queue.splice(0, 1));
  // Tables often begin a round together: a queue moves faster, so that no reveal is stale.
  if (stage.firstChild) setTimeout(announceNext, queue.length > 1 ? 3500 : 7000);
}

document.addEventListener("updated", () => {
  for (const headline of document.querySelectorAll("[data-region] [data-headline]")) {
    if (!seen.has(headline.dataset.headline)) queue.push(headline.cloneNode(true));
    seen.add(headline.dataset.headline);
  }
  if (!document.querySelector(".stage-play")) {
    queue.length = 0;
    stage.hidden = true;
  } else {
    stage.hidden = false;
    if (!stage.firstChild) announceNext();
  }
  takeTurns();
});

function takeTurns() {
  const turn = Math.floor(performance.now() / 6000);
  for (const { children } of document.querySelectorAll("[data-take-turns]")) {
    [...children].forEach((child, index) => child.classList.toggle("showing", index === turn % children.length));
  }
}
setInterval(takeTurns, 500);

// Any touch also lets the page chime, so the button has done its job either way.
const fullScreen = document.getElementById("full-screen");
fullScreen.addEventListener("click", () => document.documentElement.requestFullscreen?.());
addEventListener("click", () => { fullScreen.hidden = true; });
