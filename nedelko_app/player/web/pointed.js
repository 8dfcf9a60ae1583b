// What lights up on a plot under the pointer, and the tip that describes it.

import { classes, h } from "./dom.js";
import { localised } from "./ticks.js";

const TIP_DROP = 4; // pixels between the plot and a tip under it

export function placedAt(pixel) {
  return `left: ${pixel[0]}px; top: ${pixel[1]}px`;
}

// The same point lights up in every plot, but only the one under the pointer describes it.
/** @param {import("./surface.js").Surface} surface */
export function pointViews(surface) {
  const { area, plot } = surface.panel;
  const { pointed } = surface.player;
  if (!plot.points || !pointed || pointed.id === null) return null;
  const { ids, x, y, names, classes: labels, figures } = plot.points;
  const index = ids.indexOf(pointed.id);
  if (index < 0) return null;
  const pixel = [area.x(x[index]), area.y(y[index])];
  const written = (value) => localised(Number(value).toFixed(3), plot.layout.separators);
  const lines = figures.map(({ label, values }) => `${label}: ${written(values[index])}`);
  return [
    h("div", { class: "nk-halo", style: placedAt(pixel) }),
    pointed.surface === surface && tipView(surface, pixel, [names[labels[index]], ...lines].join("\n")),
  ];
}

/** @param {import("./surface.js").Surface} surface */
export function regionView(surface) {
  const { region } = surface;
  if (!region) return null;
  const { x, y } = surface.panel.area;
  return tipView(surface, [(x(region.left) + x(region.right)) / 2, (y(region.bottom) + y(region.top)) / 2], region.tip);
}

/** @param {import("./surface.js").Surface} surface @param {number[]} pixel @param {string} text */
function tipView({ panel, isTouched }, pixel, text) {
  const { outerWidth, outerHeight, top, height } = panel.area;
  if (isTouched) {
    const style = `${placedAt([0, top + height + TIP_DROP])}; width: ${outerWidth}px`;
    const parts = text.split("\n").map((part) => h("span", null, part));
    return h("div", { class: "nk-point-tip nk-docked", style, role: "status" }, parts);
  }
  const sides = [pixel[0] > outerWidth / 2 && "nk-left", pixel[1] > outerHeight / 2 && "nk-up"];
  return h("div", { class: classes("nk-point-tip", ...sides), style: placedAt(pixel), role: "status" }, text);
}
