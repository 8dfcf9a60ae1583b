// The view for a projector, `present=1`: which controls it shows, and a clicker's keys.

const PAGE_KEYS = { PageDown: 1, PageUp: -1 };
const ARROW_KEYS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const WORD_SIZES = [1.4, 1.25, 1.12, 1]; // times the smallest type
const WORDS_SHARE = 0.8; // of the height, which leaves room for a verdict
const OWN_ARROWS = "input, select, textarea, .nk-overlay *";

export class Projector {
  showsAll = false; // the menu and every control, while the lecturer looks for one
  moved = new Set(); // the keys that have been changed on this page
  turns = 0; // steps that the clicker has asked for, and that wait for the page
  fitted = null; // the step whose type has been chosen
  isFullscreen = false; // whether we made it so

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    window.addEventListener("keydown", (event) => this.isOn && !player.dialog && this.key(event), true);
    // The browser keeps for itself the Escape that leaves the full screen.
    document.addEventListener("fullscreenchange", () => {
      if (this.isFullscreen && !document.fullscreenElement) this.stop();
    });
  }

  get isOn() {
    return this.player.store.sheet?.link.present === "1";
  }

  // Whether all that is not in use is hidden.
  get isSpare() {
    return this.isOn && !this.showsAll;
  }

  start() {
    this.showsAll = false;
    this.player.store.change("present", "1");
    // A frame may forbid it, and then the window has to do.
    document.documentElement.requestFullscreen?.().then(
      () => (this.isFullscreen = true),
      () => {},
    );
  }

  stop() {
    if (this.isFullscreen && document.fullscreenElement) document.exitFullscreen();
    this.isFullscreen = false;
    if (this.isOn) this.player.store.change("present", "0");
  }

  toggleAll() {
    this.showsAll = !this.showsAll;
    this.player.draw();
  }

  /**
   * Of the side controls, those that stay in view: that the link sets, or that have been moved, if only there and back.
   * @param {nk.Control[]} controls
   */
  inUse(controls) {
    if (!this.isSpare) return [];
    const used = controls.filter(({ key, is_set: isSet }) => isSet || this.moved.has(key));
    return used.map((control) => (control.group ? { ...control, group: "" } : control));
  }

  /**
   * A step's own controls are all in use, but not those that it folds away.
   * @param {nk.Control[]} controls
   */
  ofStep(controls) {
    return this.isSpare ? controls.filter(({ group }) => !group) : controls;
  }

  // A step with few words gets larger type. It is chosen once, so that nothing changes size under a slider.
  fitWords(root) {
    const words = this.isOn && root.querySelector(".nk-guide");
    if (!words || this.fitted === words.querySelector(".nk-step")) return;
    this.fitted = words.querySelector(".nk-step");
    for (const factor of WORD_SIZES) {
      words.style.setProperty("--words", factor);
      const isTooWide = [words, ...words.querySelectorAll(".math.block, table")].some(
        (part) => part.scrollWidth > part.clientWidth,
      );
      if (!isTooWide && words.scrollHeight < WORDS_SHARE * words.parentElement.clientHeight) break;
    }
  }

  key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (event.key === "Escape" && this.player.menuOpen === null) return this.stop();
    const direction = PAGE_KEYS[event.key] ?? (event.target.matches(OWN_ARROWS) ? 0 : ARROW_KEYS[event.key]);
    if (!direction) return;
    if (!this.player.store.sheet.guide) {
      // There is no step to turn to, and a clicker must not throw the slider that was last dragged.
      if (event.target.type === "range") event.preventDefault();
      return;
    }
    event.preventDefault();
    this.turns += direction;
    this.player.playback.stop();
    this.turn();
  }

  // One step at a time, as each sheet knows only its neighbours.
  turn() {
    const { sheet, stale } = this.player.store;
    if (!this.turns || stale) return;
    const direction = Math.sign(this.turns);
    const target = direction > 0 ? sheet.guide?.next : sheet.guide?.back;
    this.turns = target ? this.turns - direction : 0;
    if (target) this.player.go(target.page, { ...sheet.carried, ...target.link });
  }
}
