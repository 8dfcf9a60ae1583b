// The plot's own slider. It shows a frame at once, and tells Python on release.

const STOP_MILLISECONDS = 110;

class Slider {
  index = 0;

  constructor(parent, live) {
    this.live = live;
    this.box = element("div", "nk-slider", "", parent);
    this.label = element("label", "", "", this.box);
    this.input = Object.assign(element("input", "", "", this.box), { type: "range", min: 0, step: 1 });
    this.output = element("output", "", "", this.box);
    this.output.setAttribute("aria-live", "off");
    button(this.box, "‹", "One step back", () => this.step(-1));
    this.play = button(this.box, "▶\ufe0e", "Play", () => (this.playing ? this.release() : this.start()));
    button(this.box, "›", "One step on", () => this.step(1));
    this.input.onpointerdown = () => (this.held = true);
    this.input.onpointerup = this.input.onpointercancel = () => (this.held = false);
    this.input.oninput = () => this.goTo(+this.input.value);
    this.input.onchange = () => this.release();
  }

  show(spec, index) {
    const busy = spec && this.spec?.key === spec.key && (this.held || this.playing || this.live.outbox.holds(spec.key));
    const mine = busy ? spec.stops.findIndex(([text]) => text === this.spec.stops[this.index][0]) : -1;
    this.spec = spec;
    this.box.hidden = !spec;
    this.index = mine >= 0 ? mine : index;
    if (!spec) return this.stop();
    this.label.textContent = spec.label;
    this.box.title = spec.help;
    this.input.setAttribute("aria-label", spec.label);
    this.input.max = spec.stops.length - 1;
    this.describe();
  }

  describe() {
    this.input.value = this.index;
    this.output.textContent = this.spec.stops[this.index][1];
    this.input.setAttribute("aria-valuetext", this.output.textContent);
  }

  goTo(index) {
    this.index = Math.min(Math.max(index, 0), this.spec.stops.length - 1);
    this.describe();
    this.live.drawFrame();
  }

  step(by) {
    this.goTo(this.index + by);
    this.release();
  }

  release() {
    this.held = false;
    this.stop();
    this.live.outbox.set(this.spec.key, this.spec.stops[this.index][0]);
  }

  start() {
    const last = () => this.index === this.spec.stops.length - 1;
    if (last()) this.goTo(0);
    this.play.textContent = "❚❚";
    this.play.setAttribute("aria-label", "Pause");
    this.playing = setInterval(() => (last() ? this.release() : this.goTo(this.index + 1)), STOP_MILLISECONDS);
  }

  stop() {
    this.playing = clearInterval(this.playing);
    this.play.textContent = "▶\ufe0e";
    this.play.setAttribute("aria-label", "Play");
  }
}
