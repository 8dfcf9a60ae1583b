// One plot: Plotly draws the axes and what stands still, and two canvases draw the marks.

const PLOTLY_CONFIG = { displayModeBar: false, doubleClick: false, showTips: false, showAxisDragHandles: false };

class Panel {
  moving = [];

  constructor(parent, live) {
    this.live = live;
    this.box = element("div", "nk-panel", "", parent);
    this.graph = element("div", "nk-graph", "", this.box);
    this.canvases = [element("canvas", "", "", this.box), element("canvas", "", "", this.box)];
    this.halo = Object.assign(element("div", "nk-halo", "", this.box), { hidden: true });
    this.tip = Object.assign(element("div", "nk-tip", "", this.box), { hidden: true });
    this.box.onpointermove = this.box.onpointerdown = (event) => live.hover(this, this.pointAt(event));
    this.box.onpointerleave = (event) => event.pointerType === "mouse" && live.hover(this, -1);
    this.sizes = new ResizeObserver(() => this.plot && this.show(this.plot));
    this.sizes.observe(this.box);
  }

  get zoomable() {
    return this.plot.layout.dragmode === "zoom";
  }

  show(plot) {
    this.plot = plot;
    const { clientWidth: width, clientHeight: height } = this.box;
    if (!width || !height) return;
    const font = { ...plot.layout.font, family: getComputedStyle(this.box).fontFamily };
    const { images = [], ...layout } = { ...plot.layout, font, width, height };
    if (matchMedia("(pointer: coarse)").matches) layout.dragmode = false; // a finger must still scroll the page
    if (this.zoomable && this.area && this.live.outbox.holds("view")) {
      for (const name of ["xaxis", "yaxis"]) layout[name] = { ...layout[name], range: this.graph.layout[name].range };
    }
    const figure = JSON.stringify([plot.traces, layout]);
    if (figure !== this.drawn) {
      this.drawn = figure;
      Plotly.react(this.graph, structuredClone(plot.traces), structuredClone(layout), PLOTLY_CONFIG);
      this.listen();
    }
    this.loadImage(images[0]);
    this.repaint();
  }

  listen() {
    if (this.listening) return;
    this.listening = true;
    this.graph.on("plotly_afterplot", () => this.repaint());
    this.graph.on("plotly_relayout", () => {
      if (!this.zoomable) return;
      const { xaxis, yaxis } = this.graph.layout;
      this.drawn = null;
      this.live.outbox.set("view", [...xaxis.range, ...yaxis.range].map((end) => +end.toPrecision(9)).join("_"));
      this.repaint();
    });
  }

  // The old shading stays up until the new one is decoded, so that nothing blinks.
  async loadImage(place) {
    if (place?.source === this.wantedImage?.source && place?.x === this.wantedImage?.x) return;
    this.wantedImage = place;
    const picture = place && Object.assign(new Image(), { src: place.source });
    await picture?.decode();
    if (this.wantedImage !== place) return;
    this.image = place && { ...place, picture };
    this.repaint();
  }

  repaint() {
    const full = this.graph._fullLayout;
    if (!full?.xaxis?._length) return;
    const { xaxis, yaxis } = full;
    this.area = {
      outerWidth: full.width, outerHeight: full.height,
      left: xaxis._offset, top: yaxis._offset, width: xaxis._length, height: yaxis._length,
      x: (value) => xaxis._offset + xaxis.c2p(value), y: (value) => yaxis._offset + yaxis.c2p(value),
    };
    paint(this.canvases[0], this.plot.marks, this.area, this.image);
    this.move(this.moving);
    this.live.placeHandles();
  }

  move(marks) {
    this.moving = marks;
    if (this.area) paint(this.canvases[1], marks, this.area);
  }

  zoom(factor) {
    const scaled = ([low, high]) => [-1, 1].map((side) => (low + high + side * factor * (high - low)) / 2);
    const { xaxis, yaxis } = this.graph.layout;
    Plotly.relayout(this.graph, { "xaxis.range": scaled(xaxis.range), "yaxis.range": scaled(yaxis.range) });
  }

  pixel(event) {
    const corner = this.box.getBoundingClientRect();
    return [event.clientX - corner.left, event.clientY - corner.top];
  }

  // A pixel's place in the plot's own units, kept inside the axes, as the text of a link.
  place([x, y]) {
    const { xaxis, yaxis } = this.graph._fullLayout;
    const along = (axis, pixel) => +axis.p2c(Math.min(Math.max(pixel - axis._offset, 0), axis._length)).toFixed(3);
    return `${along(xaxis, x)}_${along(yaxis, y)}`;
  }

  pointAt(event) {
    const points = this.plot?.hover;
    if (!points || !this.area) return -1;
    const [x, y] = this.pixel(event);
    let nearest = -1, least = event.pointerType === "touch" ? 20 : 11;
    for (let i = 0; i < points.x.length; i++) {
      const distance = Math.hypot(this.area.x(points.x[i]) - x, this.area.y(points.y[i]) - y);
      if (distance < least) [nearest, least] = [i, distance];
    }
    return nearest;
  }

  highlight(index, withTip) {
    const points = this.plot?.hover, shown = Boolean(points && this.area) && index >= 0 && index < points.x.length;
    this.halo.hidden = !shown;
    this.tip.hidden = !shown || !withTip;
    if (!shown) return;
    const x = this.area.x(points.x[index]), y = this.area.y(points.y[index]);
    Object.assign(this.halo.style, { left: `${x}px`, top: `${y}px` });
    const figures = Object.entries(points.figures).map(([name, values]) => `${name}: ${values[index].toFixed(3).replace("-", "−")}`);
    this.tip.textContent = [`class ${points.names[points.classes[index]]}`, ...figures].join("\n");
    const left = x > this.area.outerWidth / 2 ? x - 18 - this.tip.offsetWidth : x + 18;
    Object.assign(this.tip.style, { left: `${Math.max(left, 0)}px`, top: `${Math.max(y - this.tip.offsetHeight, 0)}px` });
  }

  download(format, filename) {
    const data = [...this.plot.traces, ...[...this.plot.marks, ...this.moving].map(asTrace)];
    const background = getComputedStyle(this.box).getPropertyValue("--st-background-color");
    const layout = { ...this.plot.layout, paper_bgcolor: background, showlegend: true };
    for (const name of ["xaxis", "yaxis"]) layout[name] = { ...layout[name], range: this.graph.layout[name].range };
    const size = { width: 880, height: 700, scale: format === "png" ? 2 : 1 };
    return Plotly.downloadImage({ data, layout }, { format, filename, ...size });
  }

  remove() {
    this.sizes.disconnect();
    Plotly.purge(this.graph);
    this.box.remove();
  }
}
