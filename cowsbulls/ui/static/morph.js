// Brings a tree of nodes up to date in place, so that focus, typed text and live regions survive.

function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const { key = "", action = "" } = node.dataset;
  return [node.nodeName, node.classList[0], node.getAttribute("name"), action, key].join("|");
}

function patch(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    // Whether a <details> is open is the visitor's choice.
    if (name === "open" || old.getAttribute(name) === value) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    // A control that someone has touched no longer follows its attributes.
    if (name === "checked" || name === "selected") old[name] = value !== null;
    if (name === "value" && old.nodeName === "INPUT") old.value = value ?? "";
  }
  morph(old, fresh);
}

function morph(parent, freshParent) {
  const unused = new Map();
  for (const node of parent.childNodes) {
    const id = identity(node);
    if (!unused.has(id)) unused.set(id, []);
    unused.get(id).push(node);
  }
  const pairs = [...freshParent.childNodes].map((f) => [unused.get(identity(f))?.shift(), f]);
  for (const nodes of unused.values()) nodes.forEach((node) => node.remove());
  let cursor = parent.firstChild;
  for (const [old, fresh] of pairs) {
    if (old) patch(old, fresh);
    const node = old ?? fresh;
    if (node === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(node, cursor);
  }
}

export function setContent(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  // Matching the spaces between elements would move elements, and a moved one loses focus.
  const walker = document.createTreeWalker(template.content, NodeFilter.SHOW_TEXT);
  const gaps = [];
  while (walker.nextNode()) {
    if (/^\s*\n\s*$/.test(walker.currentNode.nodeValue)) gaps.push(walker.currentNode);
  }
  gaps.forEach((node) => node.remove());
  morph(root, template.content);
}
