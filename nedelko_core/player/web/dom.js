// A view is a tree of plain descriptions. `patch` makes the page match it and keeps the elements that stay, so that
// a held slider or a focused box is never rebuilt.

export function h(tag, props, ...children) {
  const shown = children.flat(Infinity).filter((child) => child || child === 0);
  return { tag, props: props ?? {}, children: shown };
}

// A child is a description, a text, or an element that looks after itself.
export function patch(parent, children) {
  const old = new Map([...parent.childNodes].map((node) => [node.nkKey ?? node, node]));
  const counts = {};
  const nodes = children.map((child) => {
    if (child instanceof Node) return child;
    const name = `${child.tag ?? "text"}.${child.props?.key ?? child.props?.class?.split(" ")[0] ?? ""}`;
    counts[name] = (counts[name] ?? 0) + 1;
    const key = `${name}:${counts[name]}`;
    const node = old.get(key) ?? (child.tag ? document.createElement(child.tag) : document.createTextNode(""));
    node.nkKey = key;
    if (child.tag) update(node, child);
    else if (node.data !== String(child)) node.data = child;
    return node;
  });
  const kept = new Set(nodes);
  for (const node of old.values()) if (!kept.has(node)) node.remove();
  nodes.forEach((node, i) => {
    if (parent.childNodes[i] !== node) parent.insertBefore(node, parent.childNodes[i] ?? null);
  });
}

function update(element, { props, children }) {
  const before = element.nkProps ?? {};
  element.nkProps = props;
  if (props.html === undefined) patch(element, children);
  for (const name of Object.keys({ ...before, ...props })) {
    if (name !== "key" && name !== "value" && name !== "checked" && props[name] !== before[name]) {
      setProperty(element, name, props[name]);
    }
  }
  // These two are compared with the element itself, since a visitor changes them too. Half-typed text is left alone.
  if ("checked" in props) element.checked = props.checked;
  if ("value" in props && !element.nkTyping && element.value !== String(props.value)) element.value = props.value;
}

function setProperty(element, name, value) {
  if (name === "html") element.innerHTML = value ?? "";
  else if (name.startsWith("on")) element[name] = value;
  else if (name.startsWith("aria-") && value !== undefined) element.setAttribute(name, value);
  else if (value === false || value === undefined || value === null) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

// Scrolls the page by as much as `change` moves the element.
export function keepingInPlace(element, change) {
  const before = element.getBoundingClientRect().top;
  change();
  const shift = element.getBoundingClientRect().top - before;
  if (!shift || !element.isConnected) return;
  let scroller = element.parentElement;
  while (scroller && getComputedStyle(scroller).overflowY !== "auto") scroller = scroller.parentElement;
  (scroller ?? window).scrollBy(0, shift);
}

export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

export function element(tag, className, parent) {
  const made = Object.assign(document.createElement(tag), { className });
  parent?.append(made);
  return made;
}

export function saveFile(name, blob) {
  const anchor = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(blob) });
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
