// Words, tables, links and files. Only Python's own Markdown is set as HTML; all else is text.

import { controlView } from "./controls.js";
import { classes, h } from "./dom.js";
import { lessonProgressView, resumeView } from "./progress-views.js";

/** @param {nk.Block[]} blocks @param {Player} player */
export function blockViews(blocks, player) {
  return blocks.map((block) => BLOCK_VIEWS[block.type](block, player));
}

export function proseView(html) {
  return html && h("div", { class: "nk-prose", html });
}

/** @param {nk.Notice} notice */
export function noticeView({ text, level }) {
  return h("p", { class: `nk-notice nk-${level}`, role: level === "error" ? "alert" : "status" }, text);
}

// A real link, so that it can be opened in a new tab. The player follows it itself on a plain click.
/** @param {string} page @param {Link} link @param {Player} player */
export function linkView(page, link, player, props, ...children) {
  const whole = { ...player.store.sheet.carried, ...link };
  const href = player.host.address.href(page, whole);
  return h("a", { href, onclick: (event) => player.follow(event, page, whole), ...props }, children);
}

/** @param {string} tag @param {string|nk.Cell|nk.Field} cell @param {Player} player */
function cellView(tag, cell, player) {
  if (typeof cell === "string") return h(tag, null, cell);
  if ("type" in cell) return h(tag, null, BLOCK_VIEWS.Field(cell, player));
  const details = cell.details.map((detail) => h("small", null, detail));
  return h(tag, { class: `nk-${cell.look}` }, h("span", null, cell.text), details);
}

// The clipboard's modern interface exists only on HTTPS, which a classroom's laptop lacks.
function copy(button, text, player) {
  const byCommand = () => {
    getSelection()?.selectAllChildren(button.previousSibling);
    document.execCommand("copy");
  };
  if (navigator.clipboard) navigator.clipboard.writeText(text).catch(byCommand);
  else byCommand();
  player.copied = text;
  player.draw();
}

// While the file is being made, `work` may hold the share that is done. Until it does, the bar only runs to and fro.
function downloadView(id, label, work, start) {
  const props = { key: id, type: "button", class: "nk-download", "aria-busy": Boolean(work) };
  const done = work?.share > 0 ? { key: "done", value: work.share } : {};
  const progress = work && h("progress", { ...done, "aria-label": label });
  return h("button", { ...props, onclick: () => work || start() }, label, progress);
}

/** @type {{[B in Exclude<nk.Block, nk.Script> as B["type"]]: (block: B, player: Player) => unknown}} */
const BLOCK_VIEWS = {
  Prose: ({ text }) => proseView(text),
  Text: ({ text, look }) => h(look === "heading" ? "h2" : "p", { class: `nk-${look}` }, text),
  Notice: noticeView,
  Picture: ({ source, description }) => h("img", { class: "nk-picture", src: source, alt: description }),
  Progress: ({ share, text }) => h("label", { class: "nk-progress" }, h("progress", { value: share }), text),

  Code: ({ text }, player) => {
    const label = player.copied === text ? player.phrases.copied : player.phrases.copy;
    const button = h("button", { type: "button", onclick: ({ target }) => copy(target, text, player) }, label);
    const isProgram = text.includes("\n");
    const code = h("code", { tabindex: isProgram && 0 }, text); // it may scroll
    return h("div", { class: classes("nk-code", isProgram && "nk-program") }, code, button);
  },

  Field: ({ key, labelled }, player) => {
    const control = player.store.control(key);
    return control && controlView(control, player, labelled);
  },

  PageLink: ({ page, label, link, primary }, player) =>
    linkView(page, link, player, { class: classes("nk-button", primary && "nk-primary") }, label),

  Resume: (block, player) => resumeView(block, player, linkView),

  Tile: ({ page, label, link, text, picture }, player) => {
    const inside = [
      h("img", { src: picture, alt: "" }),
      h("b", null, label, lessonProgressView(page, player)),
      h("span", null, text),
    ];
    return linkView(page, link, player, { class: "nk-tile" }, inside);
  },

  Download: ({ id, label }, { store }) => {
    const work = store.transfers.find(({ download }) => download === id);
    return label && downloadView(id, label, work, () => store.download(id));
  },

  Painting: (block, { store, painter }) => {
    const { id, label, frames_key: framesKey } = block;
    const asked = store.transfers.find(({ download }) => download && [id, framesKey].includes(download));
    const work = painter.job?.id === id ? painter.job : asked;
    return downloadView(id, label, work, () => painter.job || painter.start(block));
  },

  Table: ({ header, rows, compact }, player) => {
    const row = (tag, cells) =>
      h(
        "tr",
        null,
        cells.map((cell) => cellView(tag, cell, player)),
      );
    const body = h(
      "tbody",
      null,
      rows.map((cells) => row("td", cells)),
    );
    const style = `--columns: ${header.length - 1}`;
    const props = { class: classes("nk-table", compact && "nk-compact"), style, tabindex: 0 }; // it may scroll
    return h("div", props, h("table", null, h("thead", null, row("th", header)), body));
  },

  Group: ({ blocks, look, title }, player) => {
    const inside = blockViews(blocks, player);
    if (look !== "fold") return h("div", { class: `nk-${look}` }, title && h("h3", null, title), inside);
    const summary = h("summary", null, title);
    return h("details", { key: title, class: "nk-fold" }, summary, h("div", { class: "nk-blocks" }, inside));
  },
};
