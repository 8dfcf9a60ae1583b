// Gestures on the first plot: editing points, and dragging handles.

const TOOLS = {
  look: ["Look", "Hover a point for its margins, or drag a box to zoom. Clicks change nothing."],
  positive: ["Add ●", "Click to add a point of class +1."],
  negative: ["Add ▲", "Click to add a point of class −1."],
  move: ["Move", "Drag a point."],
  flip: ["Flip", "Click a point to change its class."],
  remove: ["Delete", "Click a point to delete it."],
};
const MAX_EDITS = 200; // as in edits.py

// Calls `moved(pixel, finished)` as a pressed pointer travels, once it is past the wobble of a click.
function follow(target, start, panel, moved, clicked = () => {}) {
  let last = null;
  target.setPointerCapture(start.pointerId);
  target.onpointermove = (event) => {
    if (last || Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > 3) moved((last = panel.pixel(event)), false);
  };
  target.onpointerup = target.onpointercancel = (event) => {
    target.onpointermove = target.onpointerup = target.onpointercancel = null;
    if (last) moved(last, true);
    else if (event.type === "pointerup") clicked();
  };
}

class Editor {
  tool = "look";
  log = [];

  constructor(bar, live) {
    this.live = live;
    this.box = element("div", "nk-group", "", bar);
    this.tools = Object.entries(TOOLS).map(([tool, words]) => [tool, button(this.box, ...words, () => this.pick(tool))]);
    this.undo = button(this.box, "Undo", "Take back the last edit.", () => this.save(this.cleared ?? this.log.slice(0, -1)));
    this.clear = button(this.box, "Clear", "Take back all edits.", () => this.save([], false, this.log));
    this.surface = element("div", "nk-surface");
    this.surface.onpointerdown = (event) => event.button === 0 && this.press(event);
  }

  show(text, panel) {
    this.panel = panel;
    this.box.hidden = text === null;
    if (this.surface.parentNode !== panel.box) panel.box.append(this.surface);
    if (!this.live.outbox.holds("edits")) this.log = text ? text.split("~") : [];
    this.pick(text === null ? "look" : this.tool);
  }

  pick(tool) {
    this.tool = tool;
    this.surface.hidden = tool === "look";
    for (const [name, control] of this.tools) control.setAttribute("aria-pressed", name === tool);
    this.undo.disabled = !this.log.length && !this.cleared;
    this.clear.disabled = !this.log.length;
    this.clear.textContent = this.log.length >= MAX_EDITS ? "Clear (full)" : this.log.length ? `Clear ${this.log.length}` : "Clear";
  }

  save(log, dragging = false, cleared = null) {
    if (log.length > MAX_EDITS) return;
    Object.assign(this, { log, cleared });
    this.live.outbox.set("edits", log.join("~"), dragging);
    this.pick(this.tool);
  }

  press(event) {
    const { panel, tool, log } = this, index = panel.pointAt(event), points = panel.plot.hover;
    const id = points.ids[index], label = points.classes[index] ? -1 : 1, place = panel.place(panel.pixel(event));
    const entry = {
      positive: `new_1_${place}`,
      negative: `new_-1_${place}`,
      flip: index >= 0 && `${id}_${-label}`,
      remove: index >= 0 && points.ids.length > 1 && `${id}_0`,
    }[tool];
    const moved = (pixel, finished) => index >= 0 && this.save([...log, `${id}_${label}_${panel.place(pixel)}`], !finished);
    follow(this.surface, event, panel, moved, () => entry && this.save([...log, entry]));
  }
}

class Handle {
  constructor(panel, live) {
    this.node = element("button", "nk-handle", "", panel.box);
    const moveTo = (pixel, finished) => {
      const text = panel.place(pixel);
      this.at = text.split("_").map(Number);
      this.place(panel.area);
      live.outbox.set(this.key, text, !finished);
    };
    this.node.onpointerdown = (event) => follow(this.node, event, panel, moveTo);
    this.node.onkeydown = (event) => {
      const step = { ArrowLeft: [-8, 0], ArrowRight: [8, 0], ArrowUp: [0, -8], ArrowDown: [0, 8] }[event.key];
      if (!step) return;
      event.preventDefault();
      moveTo([panel.area.x(this.at[0]) + step[0], panel.area.y(this.at[1]) + step[1]], true);
    };
  }

  show([key, at, label, colour], outbox) {
    this.key = key;
    if (!outbox.holds(key)) this.at = at;
    this.node.setAttribute("aria-label", label);
    Object.assign(this.node, { title: `${label}: drag it` }).style.color = colour;
  }

  // A handle beyond the view waits at its edge, where it can still be reached.
  place(area) {
    const within = (pixel, start, length) => `${Math.min(Math.max(pixel, start), start + length)}px`;
    this.node.style.left = within(area.x(this.at[0]), area.left, area.width);
    this.node.style.top = within(area.y(this.at[1]), area.top, area.height);
  }
}
