// The whole page, as a function of the sheet.

import { barView, dialogView, titleBarView } from "./bar.js";
import { blockViews, noticeView } from "./blocks.js";
import { cardView, keyView, scoreRows, scoresView } from "./cards.js";
import { controlList, controlView } from "./controls.js";
import { classes, h, memo } from "./dom.js";
import { guideViews } from "./guide.js";
import { roomView } from "./room.js";
import { TOOLS } from "./surface.js";

const ZOOM_STEP = 1.5;
const MOST_CARDS_UNDER = 3;

/** @param {Player} player */
export function pageViews(player) {
  const { store, projector } = player;
  const { sheet } = store;
  const { screen, guide, bare } = sheet;
  const placed = (place) => sheet.controls.filter((control) => control.place === place);
  // A lesson's words take the place of the side controls, which join those over the plot. A projector's picture does too.
  const others = bare ? [] : placed("side");
  const side = guide || projector.isSpare ? [] : others;
  const top = [...placed("top"), ...(guide ? projector.ofStep(others) : projector.inUse(others))];
  // A projector cannot scroll, so many cards under a step's plane would leave it no height.
  const isCrowded = projector.isOn && screen.plots[0]?.square && screen.cards.length > MOST_CARDS_UNDER;
  const cardsBeside = (!guide || isCrowded) && screen.plots.length === 1 && screen.cards.length > 0;
  const reveal = store.control("reveal");
  const head =
    !projector.isOn &&
    h(
      "div",
      { class: "nk-head" },
      !bare && h("h1", null, sheet.title),
      !bare && (!guide || guide.index === 0 || sheet.concealed) && h("p", { class: "nk-lead" }, sheet.lead),
      reveal && controlView(reveal, player),
    );
  const scene = h(
    "div",
    { class: "nk-scene" },
    !guide || bare ? head : null,
    h(
      "div",
      { class: "nk-first-screen" },
      h("div", { class: "nk-notices" }, [...store.notices, ...screen.notices].map(noticeView)),
      h("div", { class: "nk-above nk-blocks" }, blockViews(screen.above, player)),
      h(
        "div",
        { class: "nk-main" },
        h("div", { class: "nk-picture-and-keys" }, topViews(top, player), plotViews(player)),
        cardsView(player),
      ),
    ),
    !bare && h("div", { class: "nk-below nk-blocks" }, blockViews(screen.below, player)),
  );
  const className = classes(
    "nk-body",
    guide && !bare ? "nk-lesson" : side.length && "nk-with-side",
    cardsBeside && "nk-cards-beside",
    screen.above.length && "nk-short",
    screen.plots.length ? "nk-with-plots" : isWordsOnly(screen) && "nk-words-only",
    bare && "nk-bare",
    store.stale && "nk-stale",
  );
  const guideProps = { class: "nk-guide", tabindex: projector.isOn ? 0 : undefined }; // there it scrolls
  return [
    !bare && !projector.isSpare && barView(player),
    projector.isOn && titleBarView(player),
    roomView(player),
    h(
      "main",
      { key: sheet.page, class: className, style: countsStyle(top, store) },
      guide && !bare && h("aside", guideProps, head, guideViews(guide, player)),
      side.length > 0 && h("aside", { class: "nk-side nk-controls" }, controlList(side, player)),
      scene,
    ),
    player.dialog && dialogView(player.dialog, player),
    waitingView(player),
  ];
}

/**
 * The numbers of things that stand with the plot, as variables from which the CSS takes its height.
 * @param {nk.Control[]} controls
 * @param {Store} store
 */
function countsStyle(controls, store) {
  const { cards, plots } = store.sheet.screen;
  const unfolded = controls.filter(({ group }) => !group).length;
  const folds = new Set(controls.map(({ group }) => group).filter(Boolean)).size;
  const wholeRows = folds + (store.control("edits") ? 1 : 0);
  return [
    `--controls: ${unfolded + wholeRows}`,
    `--control-rows: ${Math.ceil(unfolded / 2) + wholeRows}`,
    `--score-rows: ${Math.ceil(scoreRows(cards))}`,
    `--more-plots: ${Number(plots.length > 1)}`,
  ].join("; ");
}

/** @param {nk.Screen} screen */
function isWordsOnly({ cards, above, aside, below }) {
  return [cards, above, aside, below].every((parts) => !parts.length);
}

// It shows only after a while, and each new sheet starts that wait again. Uploads and downloads show their own progress.
/** @param {Player} player */
function waitingView({ store, phrases }) {
  if (!store.asking || store.sheet.dialog || store.transfers.length) return null;
  const props = { key: `${store.shown}:${store.stale}`, role: "status" };
  return h("p", { ...props, class: classes("nk-waiting", store.stale && "nk-awaited") }, phrases.waiting);
}

/** @param {nk.Control[]} controls @param {Player} player */
function topViews(controls, player) {
  const { store, phrases } = player;
  const toolButton = (tool) => {
    const props = { key: tool, type: "button", title: phrases[`${tool}_help`], "aria-pressed": player.tool === tool };
    return h("button", { ...props, onclick: () => player.pick(tool) }, phrases[tool]);
  };
  const edits = ["undo", "clear"].flatMap((key) => store.control(key) ?? []);
  return [
    h("div", { class: "nk-top nk-controls" }, controlList(controls, player)),
    store.control("edits") &&
      (!player.projector.isSpare || player.tool !== "look") &&
      h(
        "div",
        { class: "nk-tools", role: "group", "aria-label": phrases.edit },
        TOOLS.map(toolButton),
        edits.map((control) => controlView(control, player)),
      ),
  ];
}

/** @param {Player} player */
function plotViews(player) {
  const { store, phrases } = player;
  const { plots, legend, cards, arrangement } = store.sheet.screen;
  if (!plots.length) return null;
  const zoomButton = (text, label, onclick) =>
    h("button", { type: "button", title: label, "aria-label": label, onclick }, text);
  const zooms = player.canZoom && [
    zoomButton("+", phrases.zoom_in, () => player.zoomBy(1 / ZOOM_STEP)),
    zoomButton("−", phrases.zoom_out, () => player.zoomBy(ZOOM_STEP)),
    zoomButton("⌂", phrases.zoom_home, () => store.change("view", null)),
  ];
  const className = classes("nk-panels", arrangement === "stacked" && plots.length > 1 && "nk-stacked");
  return [
    scoresView(cards, Boolean(store.sheet.guide?.task)),
    h(
      "div",
      { class: className, style: `--stack: ${plots.length - 1}` },
      player.panels.map((panel) => panel.root),
    ),
    h(
      "div",
      { class: "nk-keys" },
      memo("div", { class: "nk-legend" }, [legend], () => legend.map(keyView)),
      h("div", { class: "nk-zooms" }, zooms),
    ),
  ];
}

/** @param {Player} player */
function cardsView(player) {
  const { store, phrases } = player;
  const { screen, concealed, bare } = store.sheet;
  const hidden = concealed && screen.plots.length > 0 && h("p", { class: "nk-caption" }, phrases.answers_hidden);
  return h("div", { class: "nk-cards" }, screen.cards.map(cardView), hidden, !bare && blockViews(screen.aside, player));
}
