// Messages to and from Python. These files are joined into one module: see live.py.

// Python's colour for ink becomes the theme's own.
function decode(bytes, ink) {
  const [head, body] = new TextDecoder().decode(bytes).split("\n"), [placeholder, table] = JSON.parse(head);
  const arrays = table.map(([kind, text]) => {
    const chars = atob(text), raw = new Uint8Array(chars.length);
    for (let i = 0; i < chars.length; i++) raw[i] = chars.charCodeAt(i);
    return kind === "bits" ? raw : new Float64Array(raw.buffer);
  });
  const resolve = (node) => {
    if (node === null || typeof node !== "object") return node;
    if (typeof node.$ === "number") return arrays[node.$];
    for (const key in node) node[key] = resolve(node[key]);
    return node;
  };
  return resolve(JSON.parse(body.replaceAll(`"${placeholder}"`, `"${ink}"`)));
}

const bit = (bits, i) => (bits[i >> 3] >> (7 - (i & 7))) & 1;

// Changes to the link's keys. One batch travels at a time; until Python has seen a text, it outranks Python's.
class Outbox {
  waiting = {};
  sent = null;
  dragging = false;

  set(key, text, dragging = false) {
    this.waiting[key] = text;
    this.dragging = dragging;
    if (!this.sent) this.flush();
  }

  flush(evenIfEmpty = false) {
    clearTimeout(this.retry);
    const texts = { ...this.sent?.texts, ...this.waiting };
    this.waiting = {};
    this.sent = evenIfEmpty || Object.keys(texts).length ? { number: Math.random(), texts, dragging: this.dragging } : null;
    if (!this.sent) return;
    this.post("change", this.sent);
    this.retry = setTimeout(() => this.flush(), 15000); // it may have been sent while offline
  }

  seen(number) {
    if (this.sent && number === null) return this.flush(); // a restarted server missed it
    if (this.sent?.number !== number) return;
    this.sent = null;
    this.flush();
  }

  holds(key) {
    return key in this.waiting || key in (this.sent?.texts ?? {});
  }
}

function element(tag, className = "", text = "", parent = null) {
  const made = Object.assign(document.createElement(tag), { className, textContent: text });
  parent?.append(made);
  return made;
}

function button(parent, text, title, onclick) {
  const made = Object.assign(element("button", "", text, parent), { type: "button", title, onclick });
  if (!/[a-z]/i.test(text)) made.setAttribute("aria-label", title);
  return made;
}
