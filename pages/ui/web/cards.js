// The figures beside the plot, and what they mean.

class Cards {
  constructor(body, stage) {
    this.box = element("div", "nk-side", "", body);
    this.list = element("div", "nk-cards", "", this.box);
    this.glossary = element("details", "nk-terms", "", this.box);
    element("summary", "", "What the numbers mean", this.glossary);
    this.entries = element("div", "", "", this.glossary);
    // On a phone the cards are a scroll away, so their headline figures also stand next to the plot.
    this.scores = element("div", "nk-scores", "", stage);
    this.scores.setAttribute("aria-hidden", true);
  }

  explain(terms) {
    this.terms = terms;
    this.glossary.hidden = !Object.keys(terms).length;
    this.entries.replaceChildren();
    for (const [term, meaning] of Object.entries(terms)) {
      element("p", "", "", this.entries).append(element("b", "", `${term}: `), meaning);
    }
  }

  show(cards, stale) {
    this.box.hidden = !cards.length;
    for (const [parent, className, full] of [[this.list, "nk-card", true], [this.scores, "nk-score", false]]) {
      const shown = cards.filter(([, , value]) => full || value);
      parent.style.opacity = stale ? 0.35 : "";
      while (parent.children.length > shown.length) parent.lastChild.remove();
      shown.forEach((card, i) => this.fill(parent.children[i] ?? element("section", className, "", parent), card, full));
    }
  }

  fill(node, card, full) {
    const content = JSON.stringify(card), [name, colour, value, caption, facts, note, dash] = card;
    if (node.content === content) return;
    node.content = content;
    node.dataset.name = name;
    node.replaceChildren();
    const header = element("header", "", "", node);
    if (colour) Object.assign(element("i", "", "", header).style, { color: colour, borderTopStyle: dash });
    element("b", "", name, header);
    element("small", "", caption, header).title = this.terms[caption] ?? "";
    element("strong", "", value, header);
    if (!full) return;
    const list = element("dl", "", "", node);
    for (const [label, text] of facts) {
      const row = element("div", label.length + text.length > 22 ? "nk-long" : "", "", list);
      element("dt", "", label, row).title = this.terms[label] ?? "";
      element("dd", "", text, row);
    }
    if (note) element("p", "", note, node);
  }
}
