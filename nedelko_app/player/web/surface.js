// Gestures on a plot: pointing, zooming, dragging handles and editing points. It reports what was done and where;
// what that means is for Python to say.

import { classes, element, h, patch } from "./dom.js";
import { isTied } from "./handles.js";
import { placedAt, pointViews, regionView } from "./pointed.js";
import { cssColour } from "./theme.js";

export const TOOLS = ["look", "positive", "negative", "move", "flip", "delete"];
const WOBBLE = 3; // pixels that a press may move before it is a drag
const REACH = { mouse: 11, touch: 20 }; // pixels within which a point is hit
const SWIPE = 12; // pixels that a finger may slip in a tap
const SMALLEST_BOX = 12;
const DOUBLE_CLICK_MS = 450;
const ARROWS = { ArrowLeft: [-8, 0], ArrowRight: [8, 0], ArrowUp: [0, -8], ArrowDown: [0, 8] };

const clamp = (value, start, length) => Math.min(Math.max(value, start), start + length);
const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

export class Surface {
  /** @type {{key: string, at: number[]} | null} */
  unsent = null; // the key and place of a handle whose drag Python need not hear of until it ends

  /** @param {import("./panel.js").Panel} panel @param {Player} player */
  constructor(panel, player) {
    this.panel = panel;
    this.player = player;
    this.root = element("div", "nk-overlay", panel.box);
  }

  get isFirst() {
    return this.player.panels[0] === this.panel;
  }

  get tool() {
    return this.isFirst && this.player.store.control("edits") ? this.player.tool : "look";
  }

  get canZoom() {
    return this.isFirst && this.player.canZoom;
  }

  get handles() {
    return this.isFirst ? this.player.store.sheet.screen.handles : [];
  }

  /** @param {nk.Handle} handle */
  placeOf({ key, at }) {
    return this.unsent?.key === key ? this.unsent.at : (this.player.store.wanted(key) ?? at);
  }

  draw() {
    const { area, plot } = this.panel;
    const active = area && (plot.points || plot.regions.length || this.canZoom || this.tool !== "look");
    const views = [
      active && this.surfaceView(),
      this.cursor && h("div", { class: "nk-cursor", style: placedAt(this.cursor) }),
      this.box && h("div", { class: "nk-zoom-box", style: this.box }),
      active && [regionView(this), pointViews(this)],
      area && this.handles.map((handle) => this.handleView(handle)),
    ];
    patch(this.root, views);
  }

  surfaceView() {
    const { left, top, width, height } = this.panel.area;
    return h("div", {
      class: classes(
        "nk-surface",
        this.tool !== "look" && "nk-editing",
        this.tool === "move" && "nk-moving",
        this.region?.page && "nk-linked",
      ),
      style: `${placedAt([left, top])}; width: ${width}px; height: ${height}px`,
      tabindex: 0,
      role: "application",
      "aria-label": this.player.phrases.plot_keys,
      onpointerdown: (event) => event.button === 0 && this.press(event),
      onpointermove: (event) => this.move(event),
      onpointerup: (event) => this.lift(event),
      onpointercancel: (event) => this.lift(event),
      onpointerleave: (event) => event.pointerType === "mouse" && this.point(null),
      onkeydown: (event) => this.key(event),
      onblur: () => this.leave(),
    });
  }

  // A handle beyond the view waits at its edge, where it can still be reached.
  /** @param {nk.Handle} handle */
  handleView(handle) {
    const { key, label, colour, on_top: onTop } = handle;
    const { store } = this.player;
    const { area } = this.panel;
    const [x, y] = this.placeOf(handle);
    const pixel = this.inside([area.x(x), area.y(y)]);
    return h("button", {
      key,
      type: "button",
      class: classes("nk-handle", onTop && "nk-on-top"),
      style: `${placedAt(pixel)}; color: ${cssColour(colour)}`,
      "aria-label": label,
      title: label,
      onpointerdown: (event) => this.begin(event, this.dragging(handle)),
      onpointermove: (event) => this.gesture && this.move(event),
      onpointerup: (event) => this.lift(event),
      onpointercancel: (event) => this.lift(event),
      onkeydown: (event) => {
        if (!ARROWS[event.key]) return;
        event.preventDefault();
        store.change(key, this.place(stepped(pixel, event.key)));
      },
    });
  }

  // While a quiz hides the numbers, a line is all that its handles move, and that is drawn here.
  /** @param {nk.Handle} handle */
  dragging(handle) {
    const { store } = this.player;
    const { key } = handle;
    if (!store.sheet.concealed || !isTied(handle, this.panel.plot.marks, this.handles))
      return { drag: (to) => store.change(key, this.place(to), { held: true }) };
    const drag = (to) => {
      this.unsent = { key, at: this.place(to) };
      this.panel.show(this.panel.plot);
    };
    return { drag };
  }

  /** @param {number[]} pixel */
  inside([x, y]) {
    const { left, top, width, height } = this.panel.area;
    return [clamp(x, left, width), clamp(y, top, height)];
  }

  pixel(event) {
    const corner = this.panel.box.getBoundingClientRect();
    return [event.clientX - corner.left, event.clientY - corner.top];
  }

  place(pixel) {
    return this.panel.area.place(this.inside(pixel)).map((value) => Number(value.toFixed(3)));
  }

  pointAt(pixel, reach = REACH.mouse) {
    const { area } = this.panel;
    const { x, y, ids } = this.panel.plot.points ?? { x: [], y: [], ids: [] };
    let nearest = null;
    let least = reach;
    for (let i = 0; i < x.length; i++) {
      const distance = Math.hypot(area.x(x[i]) - pixel[0], area.y(y[i]) - pixel[1]);
      if (distance < least) {
        nearest = ids[i];
        least = distance;
      }
    }
    return nearest;
  }

  point(pixel, reach) {
    const id = pixel && this.pointAt(pixel, reach);
    this.tipPixel = pixel;
    this.player.pointAt(pixel && { id, surface: this });
  }

  regionAt(pixel) {
    const [x, y] = this.panel.area.place(pixel);
    return this.panel.plot.regions.find((one) => one.left <= x && x <= one.right && one.bottom <= y && y <= one.top);
  }

  get region() {
    return this.player.pointed?.surface === this ? this.regionAt(this.tipPixel) : undefined;
  }

  // What a press does with the tool in hand: `click`, or `drag` and then `drop`.
  gestureAt(pixel, reach) {
    const { store } = this.player;
    const { tool } = this;
    const point = this.pointAt(pixel, reach);
    const edit = (fields, options) => store.change("edits", fields, { replaces: false, ...options });
    if (tool === "look") return this.looking(pixel);
    if (tool === "positive" || tool === "negative")
      return { click: () => edit({ action: tool, at: this.place(pixel) }) };
    if (point === null) return {};
    if (tool !== "move") return { click: () => edit({ action: tool, point }) };
    // The steps of one drag are one edit: each takes the place of the last, in the queue or else in Python's log.
    let step = null;
    const drag = (to) => {
      const replaces = store.pending.at(-1)?.value === step;
      const begins = replaces ? step.begins : step === null;
      step = { action: tool, point, at: this.place(to), begins };
      edit(step, { held: true, replaces });
    };
    return { drag };
  }

  looking(start) {
    const region = this.regionAt(start);
    // A finger cannot hover, so its first tap shows a tip, and only a second one opens the region.
    if (this.isTouched && !(region?.page && region === this.region))
      return { click: () => this.point(start, REACH.touch) };
    if (region?.page)
      return { click: () => this.player.go(region.page, { ...this.player.store.sheet.carried, ...region.link }) };
    if (!this.canZoom) return {};
    const corners = (end) => [0, 1].map((axis) => [start[axis], this.inside(end)[axis]].sort((a, b) => a - b));
    const drag = (end) => {
      const [[left, right], [top, bottom]] = corners(end);
      this.box = `${placedAt([left, top])}; width: ${right - left}px; height: ${bottom - top}px`;
      this.draw();
    };
    const drop = (end) => {
      const [[left, right], [top, bottom]] = corners(end);
      const { place } = this.panel.area;
      if (Math.min(right - left, bottom - top) > SMALLEST_BOX)
        this.player.zoomTo(place([left, bottom]), place([right, top]));
    };
    return { drag, drop };
  }

  press(event) {
    const pixel = this.pixel(event);
    const reach = REACH[event.pointerType] ?? REACH.mouse;
    this.isTouched = event.pointerType === "touch";
    if (!this.isTouched) this.point(pixel, reach);
    this.begin(event, this.gestureAt(pixel, reach));
  }

  begin(event, gesture) {
    event.currentTarget.setPointerCapture(event.pointerId);
    this.gesture = { ...gesture, start: this.pixel(event), moved: false };
  }

  move(event) {
    const { gesture } = this;
    const pixel = this.pixel(event);
    this.isTouched = event.pointerType === "touch";
    if (!gesture) return event.pointerType === "mouse" && this.point(pixel);
    gesture.moved ||= apart(pixel, gesture.start) > WOBBLE;
    if (gesture.moved) gesture.drag?.(pixel);
  }

  // A tool that clicks does so however far a mouse slipped, but not for a swipe, and once for a double click.
  lift(event) {
    const { gesture, lastClick, unsent } = this;
    this.gesture = null;
    this.unsent = null;
    if (unsent) this.player.store.change(unsent.key, unsent.at);
    this.box = null;
    if (gesture && event.type === "pointerup") {
      const isSecond =
        this.tool !== "look" &&
        lastClick?.tool === this.tool &&
        event.timeStamp < lastClick.time + DOUBLE_CLICK_MS &&
        apart(lastClick.at, gesture.start) <= WOBBLE;
      this.lastClick = { tool: this.tool, time: event.timeStamp, at: gesture.start };
      const isSwipe = this.isTouched && apart(this.pixel(event), gesture.start) > SWIPE;
      if (!isSecond && !isSwipe) gesture.click?.();
      if (gesture.moved) gesture.drop?.(this.pixel(event));
    }
    this.player.store.release();
  }

  // The arrows move a cursor. Enter clicks there, or picks a point up and puts it down.
  key(event) {
    const { left, top, width, height } = this.panel.area;
    if (!ARROWS[event.key] && event.key !== "Enter") return;
    event.preventDefault();
    this.isTouched = false;
    this.cursor ??= [left + width / 2, top + height / 2];
    if (event.key !== "Enter") {
      this.cursor = this.inside(stepped(this.cursor, event.key));
      this.carried?.(this.cursor);
    } else if (this.carried) {
      this.carried = null;
      this.player.store.release();
    } else {
      const gesture = this.gestureAt(this.cursor);
      gesture.click?.();
      this.carried = this.tool === "move" ? gesture.drag : null;
    }
    this.point(this.cursor);
  }

  leave() {
    if (!this.cursor) return;
    this.cursor = null;
    this.carried = null;
    // A blur can come in the middle of a redraw.
    queueMicrotask(() => this.player.store.release());
  }
}

/** @param {number[]} pixel */
function stepped([x, y], key) {
  return [x + ARROWS[key][0], y + ARROWS[key][1]];
}
