// A term or a label explains itself on hover, tap or focus.

import { element } from "./dom.js";

const TIP_GAP = 6;

export class Tips {
  constructor(root, meaningOf) {
    this.box = Object.assign(element("div", "nk-tip"), { hidden: true, role: "tooltip" });
    this.meaningOf = meaningOf;
    const show = (event) => this.show(event.target.closest?.("[data-tip], [data-term]"));
    root.addEventListener("pointerover", (event) => event.pointerType === "mouse" && show(event));
    root.addEventListener("click", show);
    root.addEventListener("focusin", show);
    root.addEventListener("keydown", (event) => event.key === "Escape" && this.show(null));
    window.addEventListener("scroll", () => this.show(this.target?.isConnected && this.target), true);
  }

  show(target) {
    this.target = target;
    const text = target && (target.dataset.tip ?? this.meaningOf(target.dataset.term));
    this.box.hidden = !text;
    if (!text) return;
    this.box.textContent = text;
    const { left, top, bottom } = target.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = this.box;
    this.box.style.left = `${Math.max(TIP_GAP, Math.min(left, innerWidth - width - TIP_GAP))}px`;
    this.box.style.top = `${top > height + 2 * TIP_GAP ? top - height - TIP_GAP : bottom + TIP_GAP}px`;
  }
}
