// Updates a part in place, so that typed text, focus, scroll and open panels survive.

// A chosen option or a focused button must never turn into its neighbour.
const valueOf = (node) => (node.matches?.("option, button") ? node.value : "");
const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? valueOf(node)}`;

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

function morphChildren(old, fresh) {
  const spare = [...old.childNodes];
  const children = [...fresh.childNodes].map((wanted) => {
    const index = spare.findIndex((node) => keyOf(node) === keyOf(wanted));
    return index < 0 ? wanted : morphNode(spare.splice(index, 1)[0], wanted);
  });
  spare.forEach((node) => node.remove());
  // Moving a node takes its focus away, so the others move round the one that has it.
  let next = old.firstChild;
  for (const child of children) {
    if (child === next || child.contains(document.activeElement)) next = child.nextSibling;
    else old.insertBefore(child, next);
  }
}

function morphNode(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return old;
  }
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && name !== "open") old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
  return old;
}
