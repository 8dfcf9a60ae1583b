// What a plot shows, in words, for a screen reader. The cards beside it have the exact numbers.

import { namedLines } from "./labels.js";
import { localised } from "./ticks.js";

/**
 * @param {nk.Plot} plot
 * @param {nk.Screen} screen
 * @param {nk.Phrases} phrases
 */
export function descriptionOf(plot, screen, phrases) {
  const { xaxis, yaxis, separators } = plot.layout;
  const parts = [plot.title, axisText(phrases.across, xaxis, separators), axisText(phrases.up, yaxis, separators)];
  const keys = plot === screen.plots[0] ? screen.legend.map(({ meaning }) => meaning) : [];
  const markers = plot.marks.filter((mark) => mark.mode === "markers" && mark.showlegend).map(({ name }) => name ?? "");
  const lines = new Map(namedLines(plot.marks, screen.cards).map(({ name, mark }) => [name, mark]));
  const shown = [...new Set([...markers, ...keys])].filter((name) => !lines.has(name));
  for (const [name, mark] of lines) parts.push(lineText(name, mark, plot, phrases));
  if (shown.length) parts.push(filled(phrases.also_shown, { things: shown.join("; ") }));
  return parts.filter(Boolean).join(". ");
}

// A phrase has its blanks in square brackets, since Python has filled in any braces.
function filled(phrase, values) {
  return phrase.replace(/\[(\w+)\]/g, (_, blank) => values[blank]);
}

function rounded(value, separators) {
  return localised(String(Number(value.toPrecision(3))), separators);
}

/** @param {string} phrase @param {nk.Axis} axis @param {string} separators */
function axisText(phrase, { title, range, type, ticktext, showticklabels }, separators) {
  const ends = range.map((end) => rounded(type === "log" ? 10 ** end : end, separators));
  const values = showticklabels === false ? "" : (ticktext?.join("; ") ?? ends.join(" … "));
  return filled(phrase, { axis: [title.text, values].filter(Boolean).join(", ") });
}

// A curve on a chart is told by its ends and its extremes. A boundary on the plane has only its name.
/** @param {string} name @param {nk.Mark} mark @param {nk.Plot} plot @param {nk.Phrases} phrases */
function lineText(name, mark, plot, phrases) {
  const heights = Array.from(mark.y).filter(Number.isFinite);
  if (plot.square || plot.zoomable || heights.length < 3) return filled(phrases.a_line, { name });
  const figures = { first: heights[0], last: heights.at(-1), least: Math.min(...heights), most: Math.max(...heights) };
  const texts = Object.entries(figures).map(([blank, height]) => [blank, rounded(height, plot.layout.separators)]);
  return filled(phrases.a_curve, { name, ...Object.fromEntries(texts) });
}
