// Draws a part of the page as a PNG, on the device and with its own fonts. The browser lays a copy out inside an SVG image.
const SHARPEST = 3; // pixels to a CSS pixel
const MOST_PIXELS = 16e6; // iOS draws nothing on a larger canvas
const LONGEST_SIDE = 16000;
const MARGIN = 24; // CSS pixels below the last line
const NOT_IN_XML = /[^\t\n\r\x20-\ufffd\u{10000}-\u{10ffff}]/gu;

// An image may fetch nothing, so it must hold its own pictures.
async function embedded(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(url);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return `data:${response.headers.get("Content-Type").split(";")[0]};base64,${btoa(text)}`;
}

async function asImage(element, width, height) {
  const [html, style, body] = ["html", "style", "body"].map((tag) => document.createElement(tag));
  html.lang = document.documentElement.lang;
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
  // The background goes on to the foot, so that the end of the content can be found.
  style.textContent = `${rules.join("\n")} html > body { min-height: ${height}px }`;
  body.className = document.body.className;
  body.append(element.cloneNode(true));
  html.append(style, body);
  await Promise.all(
    [...body.querySelectorAll("img")].map(async (img) => img.setAttribute("src", await embedded(img.src))),
  );

  const page = new XMLSerializer().serializeToString(html).replace(NOT_IN_XML, "");
  const size = `width="${width}" height="${height}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}><foreignObject ${size}>${page}</foreignObject></svg>`;
  const image = new Image();
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
  await image.decode();
  return image;
}

function drawn(image, scale, height = image.height) {
  const canvas = document.createElement("canvas");
  canvas.width = image.width * scale;
  canvas.height = height * scale;
  canvas.getContext("2d").drawImage(image, 0, 0, image.width * scale, image.height * scale);
  return canvas;
}

// Where the image turns to plain background. A copy's lines may break elsewhere than the page's do.
function contentHeight(image) {
  const { width, height } = image;
  const pixels = new Uint32Array(drawn(image, 1).getContext("2d").getImageData(0, 0, width, height).data.buffer);
  const last = pixels.findLastIndex((pixel) => pixel !== pixels.at(-1));
  if (last < 0) throw new Error("nothing was drawn");
  return Math.min(height, Math.ceil(last / width) + MARGIN);
}

export async function pictureOf(element) {
  const image = await asImage(element, element.offsetWidth, Math.ceil(element.offsetHeight * 1.5));
  const height = contentHeight(image);
  // Safari loads an image's own pictures only once it has been drawn.
  await new Promise((resolve) => setTimeout(resolve, 200));
  const largest = Math.min(SHARPEST, Math.sqrt(MOST_PIXELS / (image.width * height)), LONGEST_SIDE / height);
  const scale = Math.floor(largest * 4) / 4;
  return new Promise((resolve, reject) => drawn(image, scale, height).toBlob((png) => (png ? resolve(png) : reject())));
}
