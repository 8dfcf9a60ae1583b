// The bar at the top of every page, and the dialogs that it opens.

import { blockViews, noticeView } from "./blocks.js";
import { controlView } from "./controls.js";
import { classes, h, memo } from "./dom.js";
import { lectureButton } from "./lecture.js";
import { lessonProgressView } from "./progress-views.js";

const PASSING_KEYS = ["lang", "present", "dialog", "room"];
/** @param {[string, string]} entry */
const isLasting = ([key]) => !PASSING_KEYS.includes(key);

/** @param {Player} player */
export function barView(player) {
  const { store, phrases, projector } = player;
  const isLed = store.sheet.room?.led; // a student who follows the lecturer turns no pages
  const language = store.control("lang");
  const present = { class: "nk-present", type: "button", title: phrases.present_help, "aria-label": phrases.present };
  const toggle = {
    class: "nk-menu-button",
    type: "button",
    "aria-label": phrases.menu,
    "aria-expanded": player.menuOpen !== null,
  };
  return h(
    "header",
    { class: classes("nk-bar", player.menuOpen !== null && "nk-open") },
    !isLed &&
      h(
        "button",
        { ...toggle, onclick: () => player.showMenu(player.menuOpen === null ? "" : null) },
        "☰",
        h("span", null, ` ${phrases.menu}`),
      ),
    h("b", { class: "nk-brand" }, "Nedelko"),
    !isLed && menuView(player),
    h(
      "div",
      { class: "nk-actions" },
      // It is in the menu, and for whoever has begun a lecture here too.
      player.host.draft?.text && h("span", { class: "nk-shortcut" }, lectureButton(player)),
      !projector.isOn && openerView("room", store),
      openerView("export", store),
      openerView("share", store),
      store.control("present") &&
        !isLed &&
        !projector.isOn &&
        h("button", { ...present, onclick: () => projector.start() }, h("i")),
      language && controlView(language, player, false),
    ),
  );
}

/** @param {Player} player */
function menuView(player) {
  const { sheet, words, recorded } = player.store;
  const { lang, present } = sheet.carried;
  const inputs = [words, sheet.page, lang, present, recorded, player.progress.text, player.menuOpen !== null && {}];
  return memo("nav", { class: "nk-menu" }, inputs, () => words.menu.map((entry) => entryView(entry, sheet, player)));
}

/**
 * What a projector shows in the bar's place.
 * @param {Player} player
 */
export function titleBarView(player) {
  const { store, phrases, projector } = player;
  const reveal = store.control("reveal");
  const all = { type: "button", "aria-pressed": projector.showsAll, onclick: () => projector.toggleAll() };
  const stop = { type: "button", title: phrases.stop_presenting, "aria-label": phrases.stop_presenting };
  return h(
    "div",
    { class: "nk-title-bar nk-bar", role: "region", "aria-label": phrases.present },
    h("h1", null, store.sheet.title),
    h(
      "div",
      { class: "nk-actions" },
      reveal && controlView(reveal, player),
      openerView("room", store),
      h("button", all, phrases.all_controls),
      h("button", { ...stop, onclick: () => projector.stop() }, "✕"),
    ),
  );
}

/** @param {string} id @param {Store} store */
function openerView(id, store) {
  const option = store.control("dialog")?.options.find(({ text }) => text === id);
  return option && h("button", { key: id, type: "button", onclick: () => store.change("dialog", id) }, option.label);
}

/** @param {nk.Entry} entry */
function holdsPage(entry, page) {
  return entry.page === page || entry.entries.some((inner) => holdsPage(inner, page));
}

// A page opens as it was left, but in the language, the view and the room of now. Its private keys stay out of the address.
/** @param {nk.Entry} entry @param {nk.Sheet} sheet @param {Player} player */
function pageView({ page, label }, sheet, player) {
  const { quiz: _quiz, ...chosen } = sheet.carried;
  /** @param {Link} link */
  const asNow = (link) => ({ ...Object.fromEntries(Object.entries(link).filter(isLasting)), ...chosen });
  const { link = {}, address = "" } = player.store.memory.get(page) ?? {};
  const props = {
    key: page,
    href: player.host.address.href(page, asNow(Object.fromEntries(new URLSearchParams(address)))),
    "aria-current": page === sheet.page ? "page" : undefined,
    onclick: (event) => player.follow(event, page, asNow(link)),
  };
  return h("a", props, label, lessonProgressView(page, player));
}

/** @param {nk.Entry} entry @param {nk.Sheet} sheet @param {Player} player */
function entryView(entry, sheet, player) {
  if (entry.page) return pageView(entry, sheet, player);
  const open = player.menuOpen === entry.label;
  const toggle = {
    type: "button",
    class: classes(holdsPage(entry, sheet.page) && "nk-current"),
    "aria-expanded": open,
    onclick: () => player.showMenu(open ? null : entry.label),
  };
  const inside = entry.entries.map((inner) =>
    inner.page
      ? pageView(inner, sheet, player)
      : h(
          "section",
          null,
          h("h3", null, inner.label),
          inner.entries.map((page) => pageView(page, sheet, player)),
        ),
  );
  const hasParts = entry.entries.some((inner) => !inner.page);
  const adder = holdsPage(entry, "lecture") && lectureButton(player);
  const list = h("div", { class: classes("nk-list", open && "nk-open", hasParts && "nk-parts") }, inside, adder);
  return h("div", { key: entry.label, class: "nk-submenu" }, h("button", toggle, `${entry.label} ▾`), list);
}

/** @param {nk.Dialog} dialog @param {Player} player */
export function dialogView(dialog, player) {
  const close = () => player.store.change("dialog", null);
  const oncancel = (event) => {
    event.preventDefault();
    close();
  };
  const onpointerdown = (event) => event.target.tagName === "DIALOG" && close();
  const closer = h("button", { type: "button", "aria-label": player.phrases.close, onclick: close }, "✕");
  return h(
    "dialog",
    { key: dialog.id, "aria-label": dialog.title, oncancel, onpointerdown },
    h(
      "div",
      { class: "nk-blocks" },
      h("header", null, h("h2", null, dialog.title), closer),
      player.store.notices.filter(({ level }) => level === "error").map(noticeView),
      blockViews(dialog.blocks, player),
    ),
  );
}
