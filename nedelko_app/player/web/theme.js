// Python draws in one ink, which stands for the text colour of the visitor's theme.

/** @type {nk.Ink} */
export const INK = "#1c1f27";

export const USUAL_TYPE = 13; // pixels. Python's sizes are for this type, and grow with the page's

// The lengths of strokes and gaps, in turn.
export const DASHES = {
  solid: [],
  dash: [7, 5],
  dot: [2, 4],
  dashdot: [8, 4, 2, 4],
  longdash: [14, 5],
  longdashdot: [14, 4, 2, 4],
};

/** @param {string} colour @param {Look} look */
export function inked(colour, look) {
  return colour === INK ? look.ink : colour;
}

export function cssColour(colour) {
  return !colour || colour === INK ? "currentColor" : colour;
}
