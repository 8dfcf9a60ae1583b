// A view is a tree of plain descriptions. `patch` makes the page match it and keeps the elements that stay, so that
// a held slider or a focused box is never rebuilt.

export function h(tag, props, ...children) {
  return { tag, props: props ?? {}, children };
}

// Children may come in nested lists, with gaps. The built-in `flat` takes several times as long.
function flattened(children, found = []) {
  for (const child of children) {
    if (Array.isArray(child)) flattened(child, found);
    else if (child || child === 0) found.push(child);
  }
  return found;
}

// An element whose children are built and compared again only when one of the `inputs` has changed.
export function memo(tag, props, inputs, build) {
  return { tag, props, inputs, build };
}

// A child is a description, a text, or an element that looks after itself.
export function patch(parent, views) {
  const children = flattened(views);
  if (!isArranged(parent, children)) return rearrange(parent, children);
  let node = parent.firstChild;
  for (const child of children) {
    update(node, child);
    node = node.nextSibling;
  }
}

function isArranged(parent, children) {
  let node = parent.firstChild;
  for (const child of children) {
    if (!node || (node.nkName ?? node) !== nameOf(child)) return false;
    node = node.nextSibling;
  }
  return !node;
}

// What a child's element is known by, from one view to the next.
function nameOf(child) {
  if (child instanceof Node) return child;
  if (!child.tag) return "text";
  return `${child.tag}.${child.props.key ?? child.props.class?.split(" ", 1)[0] ?? ""}`;
}

function rearrange(parent, children) {
  const old = new Map();
  for (const node of parent.childNodes) {
    if (!old.has(node.nkName)) old.set(node.nkName, []);
    old.get(node.nkName).push(node);
  }
  const nodes = children.map((child) => {
    if (child instanceof Node) return child;
    const node = old.get(nameOf(child))?.shift() ?? created(child);
    update(node, child);
    return node;
  });
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  nodes.forEach((node, i) => {
    if (parent.childNodes[i] !== node) parent.insertBefore(node, parent.childNodes[i] ?? null);
  });
}

function created(child) {
  const node = child.tag ? document.createElement(child.tag) : document.createTextNode("");
  node.nkName = nameOf(child);
  return node;
}

function update(node, child) {
  if (node === child) return;
  const before = node.nkView;
  node.nkView = child;
  if (child.tag) updateElement(node, child, before ?? { props: {} });
  else if (child !== before) node.data = child;
}

function updateElement(element, { props, children, inputs, build }, before) {
  if (build) {
    if (inputs.some((input, i) => input !== before.inputs?.[i])) patch(element, [build()]);
  } else if (props.html === undefined) {
    patch(element, children);
  }
  for (const name in before.props) if (!(name in props)) setProperty(element, name, undefined);
  for (const name in props) if (props[name] !== before.props[name]) setProperty(element, name, props[name]);
  // These two are compared with the element itself, since a visitor changes them too. Half-typed text is left alone.
  if ("checked" in props) element.checked = props.checked;
  if ("value" in props && !element.nkTyping && element.value !== String(props.value)) element.value = props.value;
}

function setProperty(element, name, value) {
  if (name === "key" || name === "value" || name === "checked") return;
  if (name === "html") element.innerHTML = value ?? "";
  else if (name.startsWith("on")) element[name] = value;
  else if (name.startsWith("aria-") && value !== undefined) element.setAttribute(name, value);
  else if (value === false || value === undefined || value === null) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

export function element(tag, className, parent) {
  const made = Object.assign(document.createElement(tag), { className });
  parent?.append(made);
  return made;
}

// The pen of a new canvas, which is `pen.canvas`.
export function newPen(width = 1, height = 1) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

export function saveFile(name, blob) {
  const anchor = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(blob) });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
