// <kit-face> shows a `PageFace` of features/studio/faces.py at any width, with the kit's styles and none of the page's.

import { morph } from "../js/morph.js";

const PIXELS_PER_MM = 96 / 25.4;

function loaded(link) {
  return new Promise((resolve) => {
    link.onload = link.onerror = resolve;
  });
}

class KitFace extends HTMLElement {
  constructor() {
    super();
    this.paper = Object.assign(document.createElement("div"), { className: "paper", hidden: true });
    this.frame = Object.assign(document.createElement("div"), { className: "frame" });
    this.paper.append(this.frame);
    this.attachShadow({ mode: "open" }).append(this.paper);
    const watcher = new ResizeObserver(() => requestAnimationFrame(() => this.scale()));
    for (const element of [this, this.paper]) watcher.observe(element);
  }

  // The first face's stylesheets serve for all. Resolves once it is styled.
  async show(face) {
    this.face = face;
    const links = () =>
      face.stylesheets.map((href) => Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    this.styled ??= Promise.all(links().map((link) => loaded(this.shadowRoot.appendChild(link))));
    const height = face.height ? `${face.height}mm` : "auto";
    Object.assign(this.frame.style, { width: `${face.width}mm`, height, background: face.ground });
    morph(this.frame, face.html);
    await this.styled;
    this.paper.hidden = false;
    this.scale();
  }

  scale() {
    if (!this.paper.offsetWidth) return;
    const by = this.clientWidth / this.paper.offsetWidth;
    this.paper.style.transform = `scale(${by})`;
    this.style.height = `${this.paper.offsetHeight * by}px`;
  }

  // The fields whose text does not fit. The page must have loaded print/preflight.js and the font Kit.
  overflows() {
    const zoom = this.frame.getBoundingClientRect().width / (this.face.width * PIXELS_PER_MM);
    return [...globalThis.overflowing(this.frame, zoom)];
  }
}

customElements.define("kit-face", KitFace);
