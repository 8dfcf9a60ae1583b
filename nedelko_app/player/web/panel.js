// One plot: its shading and its marks on canvases, its axes between them, and on top a surface for gestures.

import { Axes } from "./axes.js";
import { keyView } from "./cards.js";
import { descriptionOf } from "./description.js";
import { element, h, newPen, patch } from "./dom.js";
import { followingHandles } from "./handles.js";
import { Labels } from "./labels.js";
import { paintMarks, paintShading } from "./paint.js";
import { Surface } from "./surface.js";
import { USUAL_TYPE } from "./theme.js";

export class Panel {
  labels = new Labels();
  marksPen = newPen();
  shadingPen = newPen();
  /** @type {nk.Plot} */
  plot;
  /** @type {nk.Plot | null} */
  painted = null;
  // These two wait for the box to have a size.
  /** @type {Look} */
  look;
  /** @type {Area} */
  area;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.root = element("figure", "nk-panel");
    this.caption = element("figcaption", "", this.root);
    this.box = element("div", "nk-plot", this.root);
    this.shading = Object.assign(this.shadingPen.canvas, { className: "nk-shading" });
    this.graph = element("div", "nk-graph");
    this.canvas = Object.assign(this.marksPen.canvas, { className: "nk-marks" });
    this.box.append(this.shading, this.graph, this.canvas);
    this.graph.setAttribute("aria-hidden", "true");
    this.canvas.setAttribute("role", "img");
    this.surface = new Surface(this, player);
    this.sizes = new ResizeObserver(() => this.measure());
    this.sizes.observe(this.box);
  }

  /** @param {nk.Plot} plot */
  show(plot) {
    const { store, phrases } = this.player;
    const isNew = plot !== this.plot;
    this.plot = plot;
    if (isNew) patch(this.caption, [plot.title && h("b", null, plot.title), chartKeys(plot).map(keyView)]);
    if (!this.look) this.measure();
    else if (plot !== this.painted || this.paintedHandles !== this.handlePlaces) this.paint();
    if (plot !== this.described && !store.held) {
      this.described = plot;
      this.canvas.setAttribute("aria-label", descriptionOf(plot, store.sheet.screen, phrases));
    }
    this.surface.draw();
  }

  get handlePlaces() {
    return this.surface.handles.map((handle) => this.surface.placeOf(handle)).join();
  }

  // Reading sizes makes the browser lay the page out, so it is done only when they change.
  measure() {
    const { clientWidth: width, clientHeight: height } = this.box;
    if (!width || !height || !this.plot) return;
    this.look = lookOf(this.box);
    this.drawn = null;
    Object.assign(this.canvas, {
      width: Math.round(width * devicePixelRatio),
      height: Math.round(height * devicePixelRatio),
    });
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    this.paint({ isBlank: true });
    this.surface.draw();
  }

  // A new size blanks a canvas. Clearing it as well would print as white, over the axes.
  paint({ isBlank = false } = {}) {
    const { plot, look, surface, marksPen: pen } = this;
    this.drawAxes();
    if (!isBlank) pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    const marks = followingHandles(plot, surface.handles, (handle) => surface.placeOf(handle));
    this.painted = plot;
    this.paintedHandles = this.handlePlaces;
    paintMarks(pen, marks, this.area, look);
    this.labels.paint(pen, marks, this.player.store.sheet.screen.cards, this.area, look);
    this.showShading(plot.shading);
  }

  drawAxes() {
    const wanted = JSON.stringify([this.plot.layout, this.plot.square]);
    if (wanted === this.drawn) return;
    this.drawn = wanted;
    const axes = new Axes(this.plot, this.look);
    this.area = axes.area;
    patch(this.graph, axes.views());
    // A plane that is shorter than its box stands in the middle, and its caption follows it.
    this.caption.style.translate = `0 ${Math.round(this.area.top - this.area.margin.t)}px`;
  }

  /** @param {nk.Shading | null} shading */
  showShading(shading) {
    this.shading.hidden = !shading;
    if (!shading) return;
    if (shading !== this.shaded) paintShading(this.shadingPen, shading);
    this.shaded = shading;
    const { x, y } = this.area;
    const { left, right, bottom, top } = shading;
    const size = `width: ${x(right) - x(left)}px; height: ${y(bottom) - y(top)}px`;
    this.shading.style.cssText = `left: ${x(left)}px; top: ${y(top)}px; ${size}`;
  }

  remove() {
    this.sizes.disconnect();
  }
}

/** @returns {Look} */
function lookOf(box) {
  const style = getComputedStyle(box);
  const size = Number.parseFloat(style.fontSize);
  const ruler = newPen();
  ruler.font = `${size}px ${style.fontFamily}`;
  return {
    width: box.clientWidth,
    height: box.clientHeight,
    ratio: devicePixelRatio,
    ink: style.color,
    paper: style.getPropertyValue("--paper"),
    font: style.fontFamily,
    size,
    zoom: size / USUAL_TYPE,
    widthOf: (text) => ruler.measureText(text).width,
  };
}

/** @param {nk.Plot} plot */
function chartKeys({ layout, marks }) {
  const named = layout.showlegend ? marks.filter((mark) => mark.showlegend && mark.name) : [];
  return named.flatMap((mark) => {
    const meaning = mark.name ?? "";
    if (mark.mode === "markers") return { shape: mark.marker.symbol, colour: mark.marker.color, meaning };
    if (mark.mode === "lines") return { shape: mark.fill ? "shade" : mark.line.dash, colour: mark.line.color, meaning };
    return [];
  });
}
