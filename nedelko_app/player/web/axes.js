// Where a plot lies in its box, and its axes. They make room for their own words, in any language and size of type.

import { classes, h } from "./dom.js";
import { thinned, ticksOf } from "./ticks.js";

// In sizes of the type.
const TICK_ROOM = { x: 6, y: 3 };
const LINE = 1.2;
const LABEL_GAP = 0.55;
const TITLE_SIZE = 1.1;
const TITLE_INSET = 0.15; // its capitals reach past its line
const SLANT = Math.PI / 5; // of names that do not fit side by side
const SLANTED_SHARE = 0.3; // of the box's height, that they may take
const WRAP_WASTE = 1.15; // lines of wrapped words are not full

/** @param {nk.Axis} axis */
function scale({ range: [low, high], type }, start, length) {
  const isLog = type === "log";
  return {
    toPixel: (value) => start + (length * ((isLog ? Math.log10(value) : value) - low)) / (high - low),
    toValue: (pixel) => {
      const along = low + ((high - low) * (pixel - start)) / length;
      return isLog ? 10 ** along : along;
    },
  };
}

/**
 * The rectangle inside the axes, with its mappings.
 * @param {nk.Plot} plot
 */
function areaOf({ layout, square }, outerWidth, outerHeight, margin) {
  const { xaxis, yaxis } = layout;
  const roomAcross = Math.max(outerWidth - margin.l - margin.r, 1);
  const roomUp = Math.max(outerHeight - margin.t - margin.b, 1);
  const aspect = (xaxis.range[1] - xaxis.range[0]) / (yaxis.range[1] - yaxis.range[0]);
  const width = Math.round(square ? Math.min(roomAcross, roomUp * aspect) : roomAcross);
  const height = Math.round(square ? Math.min(roomUp, roomAcross / aspect) : roomUp);
  const left = Math.round(margin.l + (roomAcross - width) / 2);
  const top = Math.round(margin.t + (roomUp - height) / 2);
  const across = scale(xaxis, left, width);
  const up = scale(yaxis, top + height, -height);
  const place = (pixel) => [across.toValue(pixel[0]), up.toValue(pixel[1])];
  return { left, top, width, height, outerWidth, outerHeight, margin, x: across.toPixel, y: up.toPixel, place };
}

export class Axes {
  /**
   * A margin is never less than the plot asks for, so that it holds still while a slider changes the labels.
   * @param {nk.Plot} plot
   * @param {Look} look
   */
  constructor(plot, look) {
    const { xaxis, yaxis, margin: asked, separators } = plot.layout;
    const { width, height, size, zoom } = look;
    this.layout = plot.layout;
    this.look = look;
    const margin = { l: zoom * asked.l, r: zoom * asked.r, t: zoom * asked.t, b: zoom * asked.b };
    const area = () => areaOf(plot, width, height, margin);

    this.yTicks = ticksOf(yaxis, area().height / (TICK_ROOM.y * size), separators);
    const widest = yaxis.tickangle ? LINE * size : this.widest(this.yTicks);
    const yLabels = yaxis.showticklabels === false ? 0 : widest;
    margin.l = Math.max(margin.l, this.titleDepth(yaxis, height) + yLabels + 1.5 * LABEL_GAP * size);

    this.xTicks = ticksOf(xaxis, area().width / (TICK_ROOM.x * size), separators);
    const areNames = this.xTicks.some(({ label }) => /\p{L}/u.test(label));
    this.isSlanted = areNames && this.sideBySide(area()).length < this.xTicks.length;
    this.slantedLength = Math.min(this.widest(this.xTicks), (SLANTED_SHARE * height) / Math.sin(SLANT));
    const xLabels = LINE * size + (this.isSlanted ? this.slantedLength * Math.sin(SLANT) : 0);
    margin.b = Math.max(margin.b, this.titleDepth(xaxis, width) + xLabels + LABEL_GAP * size);
    this.area = area();
  }

  widest(ticks) {
    return Math.ceil(Math.max(0, ...ticks.map(({ label }) => this.look.widthOf(label))));
  }

  sideBySide(area) {
    return thinned(this.xTicks, area.x, (label) => this.look.widthOf(label) + LABEL_GAP * this.look.size);
  }

  titleLength({ title }) {
    return Math.ceil(TITLE_SIZE * this.look.widthOf(title.text)) + 2;
  }

  titleDepth(axis, room) {
    const length = this.titleLength(axis);
    const lines = length <= room ? 1 : Math.ceil((WRAP_WASTE * length) / room);
    return axis.title.text ? lines * LINE * TITLE_SIZE * this.look.size : 0;
  }

  views() {
    const { xaxis, yaxis } = this.layout;
    const { left, top, width, height, x, y } = this.area;
    const rule = (className, box) => h("i", { class: className, style: pixels(box) });
    const mark = (LABEL_GAP * this.look.size) / 1.5;
    const upright = ({ value }) => ({ left: Math.floor(x(value)), width: 1 });
    const level = ({ value }) => ({ top: Math.floor(y(value)), height: 1 });
    const [xShown, yShown] = [xaxis, yaxis].map((axis) => axis.showticklabels !== false);
    return [
      xaxis.showline && rule("nk-frame", { left: left - 1, top: top - 1, width: width + 2, height: height + 2 }),
      xaxis.showgrid !== false && this.xTicks.map((tick) => rule("nk-rule", { ...upright(tick), top, height })),
      yaxis.showgrid !== false && this.yTicks.map((tick) => rule("nk-rule", { ...level(tick), left, width })),
      xaxis.ticks && this.xTicks.map((tick) => rule("nk-rule", { ...upright(tick), top: top + height, height: mark })),
      yaxis.ticks && this.yTicks.map((tick) => rule("nk-rule", { ...level(tick), left: left - mark, width: mark })),
      xShown && (this.isSlanted ? this.slantedViews() : this.xLabelViews()),
      yShown && this.yLabelViews(),
      this.titleViews(),
    ];
  }

  // One at the end of its axis is nudged back into the box.
  xLabelViews() {
    const { top, height, outerWidth, x } = this.area;
    return this.sideBySide(this.area).map((tick) => {
      const left = Math.min(x(tick.value), outerWidth - this.look.widthOf(tick.label) / 2);
      return tickView("xtick", tick, pixels({ left, top: top + height + (LABEL_GAP * this.look.size) / 1.5 }));
    });
  }

  slantedViews() {
    const { top, height, x } = this.area;
    const { size } = this.look;
    return thinned(this.xTicks, x, () => (LINE * size) / Math.sin(SLANT)).map((tick) => {
      const width = Math.min(this.slantedLength, (x(tick.value) - size) / Math.cos(SLANT));
      const box = { left: x(tick.value) - width, top: top + height + (LABEL_GAP * size) / 2, width };
      return tickView("xtick nk-slanted", tick, `${pixels(box)}; rotate: ${-SLANT}rad`);
    });
  }

  yLabelViews() {
    const { left, height, y } = this.area;
    const { size } = this.look;
    const isUpright = Boolean(this.layout.yaxis.tickangle);
    const limit = isUpright ? { "max-height": height / this.yTicks.length } : {};
    return thinned(this.yTicks, y, () => LINE * size).map((tick) => {
      const box = { left: left - LABEL_GAP * size, top: y(tick.value), ...limit };
      return tickView(classes("ytick", isUpright && "nk-upright"), tick, pixels(box));
    });
  }

  // Each stands at the middle of its axis, as far as the box allows.
  titleViews() {
    const { xaxis, yaxis } = this.layout;
    const { left, top, width, height, outerWidth, outerHeight, margin } = this.area;
    const centred = (axis, middle, room) => {
      const length = Math.min(this.titleLength(axis), room);
      return [Math.max(0, Math.min(middle - length / 2, room - length)), length];
    };
    const [xStart, xLength] = centred(xaxis, left + width / 2, outerWidth);
    const [yStart, yLength] = centred(yaxis, top + height / 2, outerHeight);
    const xTop = top + height + margin.b - this.titleDepth(xaxis, outerWidth);
    // One that was given a single line keeps to it, even where a browser sets it wider than it measured.
    const title = (axis, room, className, box) => {
      const wrapping = this.titleLength(axis) > room ? "normal" : "nowrap";
      const style = `${pixels(box)}; font-size: ${TITLE_SIZE}em; white-space: ${wrapping}`;
      return h("span", { class: className, style }, axis.title.text);
    };
    return [
      title(xaxis, outerWidth, "xtitle", { left: xStart, top: xTop, width: xLength }),
      title(yaxis, outerHeight, "ytitle nk-upright", {
        left: left - margin.l + TITLE_INSET * this.look.size,
        top: yStart,
        height: yLength,
      }),
    ];
  }
}

function tickView(className, { value, label }, style) {
  return h("span", { class: className, style, "data-value": value }, label);
}

function pixels(lengths) {
  return Object.entries(lengths)
    .map(([name, length]) => `${name}: ${length}px`)
    .join("; ");
}
