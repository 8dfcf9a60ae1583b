// Draws Plotly line and marker traces on a canvas, which unlike Plotly keeps up with a drag.

const DASHES = { solid: [], dash: [7, 5], dot: [2, 4] };
const CORNERS = {
  square: [[-1, -1], [1, -1], [1, 1], [-1, 1]],
  diamond: [[0, -1.3], [1.3, 0], [0, 1.3], [-1.3, 0]],
  "triangle-up": [[0, -1.3], [1.2, 0.8], [-1.2, 0.8]],
  "triangle-down": [[0, 1.3], [1.2, -0.8], [-1.2, -0.8]],
};
const sprites = new Map();

function sprite({ symbol, size, color }, ratio) {
  const key = [symbol, size.toFixed(1), color, ratio].join();
  if (sprites.has(key)) return sprites.get(key);
  if (sprites.size > 500) sprites.clear();
  const side = 2 * Math.ceil((0.7 * size + 1) * ratio), r = size / 2;
  const image = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = image.getContext("2d"), shape = symbol.replace("-open", "");
  pen.setTransform(ratio, 0, 0, ratio, side / 2, side / 2);
  if (shape === "circle") pen.arc(0, 0, r, 0, 2 * Math.PI);
  else if (shape === "x-thin") for (const s of [-r, r]) pen.moveTo(-r, s), pen.lineTo(r, -s);
  else for (const [x, y] of CORNERS[shape]) pen.lineTo(x * r, y * r);
  pen.closePath();
  Object.assign(pen, { fillStyle: color, strokeStyle: color, lineWidth: size > 6 ? 1.4 : 1 });
  shape === symbol ? pen.fill() : pen.stroke();
  sprites.set(key, image);
  return image;
}

function paint(canvas, marks, area, image) {
  const ratio = devicePixelRatio, pen = canvas.getContext("2d");
  const width = Math.round(area.outerWidth * ratio), height = Math.round(area.outerHeight * ratio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.clearRect(0, 0, width, height);
  pen.save();
  pen.beginPath();
  pen.rect(...[area.left, area.top, area.width, area.height].map((length) => Math.round(length * ratio)));
  pen.clip();
  if (image) {
    const { x, y, sizex, sizey, picture } = image, left = area.x(x), top = area.y(y);
    pen.drawImage(picture, ...[left, top, area.x(x + sizex) - left, area.y(y - sizey) - top].map((n) => n * ratio));
  }
  for (const mark of marks) {
    pen.globalAlpha = mark.opacity ?? 1;
    const x = (i) => area.x(mark.x[i]) * ratio, y = (i) => area.y(mark.y[i]) * ratio;
    if (mark.mode === "markers") {
      const stamp = sprite(mark.marker, ratio), half = stamp.width / 2;
      for (let i = 0; i < mark.x.length; i++) {
        if (!mark.only || bit(mark.only, i)) pen.drawImage(stamp, Math.round(x(i) - half), Math.round(y(i) - half));
      }
      continue;
    }
    pen.beginPath();
    for (let i = 0, down = false; i < mark.x.length; i++) {
      const there = Number.isFinite(mark.x[i]) && Number.isFinite(mark.y[i]);
      if (there) down ? pen.lineTo(x(i), y(i)) : pen.moveTo(x(i), y(i));
      down = there;
    }
    Object.assign(pen, { strokeStyle: mark.line.color, lineWidth: mark.line.width * ratio, lineJoin: "round" });
    pen.setLineDash(DASHES[mark.line.dash].map((length) => length * ratio));
    pen.stroke();
  }
  pen.restore();
}

// A mark as Plotly itself would take it, for export.
function asTrace({ only, ...mark }) {
  const shown = (values) => Array.from(values).filter((_, i) => !only || bit(only, i));
  return { ...mark, x: shown(mark.x), y: shown(mark.y) };
}
