// Changes an element to match new HTML in place, so that focus, typing, scrolling and open menus survive.

// A form is known by its address too, so what is typed or focused in one never ends up in another.
const key = (node) =>
  [node.nodeName, node.id, node.dataset?.region ?? node.dataset?.key, node.getAttribute?.("action")].join("/");

function copyAttributes(old, fresh) {
  const usersOwn = old.matches("details, dialog") ? "open" : null;
  for (const { name } of [...old.attributes]) {
    if (name !== usersOwn && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== usersOwn && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function morphChildren(parent, fresh) {
  let old = parent.firstChild;
  for (const node of [...fresh.childNodes]) {
    let match = old;
    if (node.nodeType === Node.ELEMENT_NODE) while (match && key(match) !== key(node)) match = match.nextSibling;
    if (!match || key(match) !== key(node)) {
      parent.insertBefore(node, old);
      continue;
    }
    while (old !== match) old = remove(old);
    old = match.nextSibling;
    if (node.nodeType !== Node.ELEMENT_NODE) {
      if (match.nodeValue !== node.nodeValue) match.nodeValue = node.nodeValue;
    } else if (!node.dataset?.region) {
      copyAttributes(match, node);
      morphChildren(match, node);
    }
  }
  while (old) old = remove(old);
}

function remove(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}
