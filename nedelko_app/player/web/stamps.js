// Thousands of markers, stamped straight into pixels. A canvas takes ten times as long to draw them one by one.

const RED_AND_BLUE = 0xff00ff;
const GREEN = 0x00ff00;
const stampsOfSprites = new WeakMap();
let sharedImage = null; // one for all plots, since a layer is put on its canvas as soon as it is stamped

export class StampedLayer {
  // The rectangle is in the pixels of the canvas that the layer is for.
  constructor(left, top, width, height) {
    if (sharedImage?.width !== width || sharedImage.height !== height) sharedImage = new ImageData(width, height);
    this.box = { left, top, width, height };
    this.pixels = new Int32Array(sharedImage.data.buffer).fill(0);
  }

  // With the stamp's corner at this pixel of the canvas.
  stamp({ side, columns, rows, colours }, x, y) {
    const { pixels } = this;
    const { left, top, width, height } = this.box;
    const firstColumn = x - left;
    const firstRow = y - top;
    const isCut = firstColumn < 0 || firstColumn + side > width || firstRow < 0 || firstRow + side > height;
    for (let i = 0; i < colours.length; i++) {
      const column = firstColumn + columns[i];
      const row = firstRow + rows[i];
      if (isCut && (column < 0 || column >= width || row < 0 || row >= height)) continue;
      const at = row * width + column;
      pixels[at] = laidOver(colours[i], pixels[at]);
    }
  }

  // It replaces all that the rectangle held.
  putOn(pen) {
    pen.putImageData(sharedImage, this.box.left, this.box.top);
  }
}

// A sprite's pixels that are not blank. A colour is four bytes, from the lowest: red, green, blue and alpha.
export function stampOf(sprite, opacity) {
  if (stampsOfSprites.get(sprite)?.opacity === opacity) return stampsOfSprites.get(sprite);
  const { data } = sprite.getContext("2d").getImageData(0, 0, sprite.width, sprite.height);
  for (let alpha = 3; alpha < data.length; alpha += 4) data[alpha] *= opacity;
  const all = new Int32Array(data.buffer);
  const seen = Int32Array.from(all.keys()).filter((at) => all[at] >>> 24);
  const stamp = {
    opacity,
    side: sprite.width,
    columns: seen.map((at) => at % sprite.width),
    rows: seen.map((at) => Math.floor(at / sprite.width)),
    colours: seen.map((at) => all[at]),
  };
  stampsOfSprites.set(sprite, stamp);
  return stamp;
}

function laidOver(upper, lower) {
  const upperAlpha = upper >>> 24;
  if (upperAlpha === 255 || lower === 0) return upper;
  const alpha = upperAlpha + ((((lower >>> 24) * (255 - upperAlpha) + 127) / 255) | 0);
  const share = ((upperAlpha << 8) / alpha) | 0; // of the upper colour, out of 256
  // Red and blue lie far enough apart to be mixed in one sum.
  const redAndBlue = Math.imul(upper & RED_AND_BLUE, share) + Math.imul(lower & RED_AND_BLUE, 256 - share);
  const green = (upper & GREEN) * share + (lower & GREEN) * (256 - share);
  return (alpha << 24) | ((redAndBlue >> 8) & RED_AND_BLUE) | ((green >> 8) & GREEN);
}
