// The live plot as a whole: its slider, tools, panels and cards.

const decodedFeeds = new WeakMap();

class Live {
  outbox = new Outbox();
  panels = [];
  handles = [];

  constructor(parent) {
    this.root = element("div", "nk", "", parent);
    this.root.live = this;
    const body = element("div", "nk-body", "", this.root), stage = element("div", "nk-stage", "", body);
    this.slider = new Slider(stage, this);
    this.editor = new Editor(stage, this);
    this.grid = element("div", "nk-panels", "", stage);
    const bar = element("div", "nk-bar", "", stage);
    this.legend = element("div", "nk-legend", "", bar);
    this.viewing = element("div", "nk-group", "", bar);
    const first = () => this.panels[0];
    this.zooms = [
      button(this.viewing, "+", "Zoom in", () => first().zoom(2 / 3)),
      button(this.viewing, "−", "Zoom out", () => first().zoom(3 / 2)),
      button(this.viewing, "⌂", "Reset the zoom", () => this.outbox.set("view", null)),
    ];
    for (const format of ["svg", "png"]) {
      button(this.viewing, format.toUpperCase(), "Save the picture.", async () => {
        for (const [i, panel] of this.panels.entries()) await panel.download(format, `nedelko${i ? `-${i + 1}` : ""}`);
      });
    }
    this.cards = new Cards(body, stage);
    this.onFeed = () => this.takeFeeds() && this.drawPlots();
    window.addEventListener("nedelko-feed", this.onFeed);
    // A restarted server would miss the first control that is moved, so it is woken as soon as it is back.
    this.connection = new MutationObserver(([{ target }]) => target.dataset.testConnectionState === "CONNECTED" && this.outbox.flush(true));
    this.connection.observe(document.body, { subtree: true, attributeFilter: ["data-test-connection-state"] });
  }

  async receive(bytes) {
    this.latest = bytes;
    while (!window.Plotly && this.root.isConnected) await new Promise((resume) => setTimeout(resume, 15));
    if (this.latest !== bytes || !this.root.isConnected) return;
    this.ink = getComputedStyle(this.root).color;
    const message = (this.message = decode(bytes, this.ink));
    this.fed = new Set();
    this.outbox.seen(message.seen);
    this.takeFeeds();

    const { plots } = message, planar = plots[0].layout.dragmode === "zoom";
    for (const [name, on] of Object.entries(message.look)) this.root.classList.toggle(`nk-${name}`, on);
    this.root.style.setProperty("--nk-stack", plots.length - 1);
    this.root.classList.toggle("nk-wide", plots.length > 1 || !message.cards.length);
    this.cards.explain(message.terms);
    for (const control of this.zooms) control.hidden = !planar;
    this.slider.show(message.slider, message.index);
    while (this.panels.length > plots.length) this.panels.pop().remove();
    while (this.panels.length < plots.length) this.panels.push(new Panel(this.grid, this));
    while (this.handles.length > message.handles.length) this.handles.pop().node.remove();
    while (this.handles.length < message.handles.length) this.handles.push(new Handle(this.panels[0], this));
    this.handles.forEach((handle, i) => handle.show(message.handles[i], this.outbox));
    this.editor.show(message.edits, this.panels[0]);
    this.showLegend(message.legend, plots[0].hover?.outside);
    this.drawPlots();
    this.hover(null, -1);
  }

  drawPlots() {
    this.panels.forEach((panel, i) => {
      if (panel.plot === this.message.plots[i]) return;
      panel.moving = [];
      panel.show(this.message.plots[i]);
    });
    this.drawFrame();
  }

  // Feeds can arrive in any order, and a later one may outdate an earlier.
  takeFeeds() {
    if (!this.message) return false;
    for (const bytes of window.nedelkoFeeds ?? []) {
      if (!decodedFeeds.has(bytes) || decodedFeeds.get(bytes).ink !== this.ink) {
        decodedFeeds.set(bytes, { ...decode(bytes, this.ink), ink: this.ink });
      }
      this.fed.add(decodedFeeds.get(bytes));
    }
    const own = [...this.fed].filter((feed) => feed.stamp === this.message.stamp);
    for (const feed of own.sort((a, b) => a.order - b.order)) {
      Object.assign(this.message.frames, feed.frames);
      Object.assign(this.message.plots, feed.plots);
    }
    return own.length;
  }

  // A stop that Python has not solved yet keeps the last solved frame, dimmed, rather than show a wrong one as right.
  drawFrame() {
    const { frames, cards, index } = this.message, frame = frames[this.slider.index];
    const [marks = [], changed = []] = frame ?? frames[index] ?? [];
    const stale = !frame && this.slider.index !== index;
    this.panels.forEach((panel, i) => {
      panel.canvases[1].style.opacity = stale ? 0.35 : "";
      panel.move(marks[i] ?? []);
    });
    this.cards.show(cards.map((card) => changed.find(([name]) => name === card[0]) ?? card), stale);
    this.root.dataset.drawn = stale ? "" : `${this.message.stamp}:${this.slider.index}`;
  }

  showLegend(entries, remark) {
    this.legend.replaceChildren();
    for (const [symbol, colour, meaning] of entries) {
      const entry = element("span", "", "", this.legend);
      element("i", "", symbol, entry).style.color = colour;
      entry.append(meaning);
    }
    if (remark) element("em", "", remark, this.legend);
  }

  placeHandles() {
    const area = this.panels[0]?.area;
    if (!area) return;
    for (const handle of this.handles) handle.place(area);
    for (const side of ["left", "top", "width", "height"]) this.editor.surface.style[side] = `${area[side]}px`;
  }

  // The same point lights up in every plot. Its figures are for Python's stop of the slider, so only shown there.
  hover(source, index) {
    const current = this.slider.index === this.message?.index;
    for (const panel of this.panels) panel.highlight(current ? index : -1, panel === source);
  }

  remove() {
    window.removeEventListener("nedelko-feed", this.onFeed);
    this.connection.disconnect();
    clearTimeout(this.outbox.retry);
    this.slider.stop();
    for (const panel of this.panels) panel.remove();
    this.root.remove();
  }
}

// Streamlit calls this again at every change of data or theme, and what it returns when the plot leaves the page.
export default function ({ parentElement, data, setStateValue }) {
  const live = parentElement.querySelector(".nk")?.live ?? new Live(parentElement);
  live.outbox.post = setStateValue;
  live.receive(data);
  return () => live.root.isConnected || live.remove();
}
