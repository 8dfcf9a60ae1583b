// The lecturer's draft, which the browser keeps. Python reads and edits it as the link's `draft`: see lecture/page.py.

import { linkView } from "./blocks.js";
import { h } from "./dom.js";

const LECTURE = "lecture";
const DRAFT_KEY = "nedelko-lecture";

class Draft {
  /** @type {string | null} */
  unsaved = null; // its text, in a browser that refuses to keep it
  /** @type {nk.Sheet | null} */
  added = null; // the sheet that was last added

  get text() {
    try {
      return this.unsaved ?? localStorage.getItem(DRAFT_KEY) ?? "";
    } catch {
      return "";
    }
  }

  set text(text) {
    try {
      localStorage.setItem(DRAFT_KEY, text);
      this.unsaved = null;
    } catch {
      this.unsaved = text;
    }
  }

  // The slider that was moved last is the one that a tool's slide shows.
  /** @param {Store} store */
  add({ sheet, last }) {
    const link = new URLSearchParams(sheet.address);
    for (const key of ["room", "present"]) link.delete(key);
    const moved = sheet.controls.find(({ key, type }) => key === last.key && type === "slider");
    if (moved && !sheet.guide) link.set("slider", moved.key);
    const address = `/${sheet.page}?${link}`.replaceAll("%2C", ",").replace(/\?$/, "");
    this.text =
      `${this.text.trimEnd()}\n\n## ${sheet.guide?.heading ?? sheet.title}\n\n[scene](${address})\n`.trimStart();
    this.added = sheet;
  }
}

// The same host, which sends the draft with every request of the lecture's page, and keeps what Python makes of it.
export function withDraft(host) {
  const draft = new Draft();
  // Each letter is kept as it is typed, so that not even a reload can lose it.
  document.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLTextAreaElement && target.closest("[data-key=draft]")) draft.text = target.value;
  });
  // Another tab has added a scene.
  window.addEventListener("storage", ({ key }) => {
    const { store } = /** @type {any} */ (document.querySelector(".nk")).player;
    if (key === DRAFT_KEY && store.sheet && store.control("draft")) store.change("draft", draft.text);
  });
  const ask = async (request) => {
    if (request.page !== LECTURE) return host.ask(request);
    const sent = draft.text;
    const reply = await host.ask({ ...request, link: { ...request.link, draft: sent } });
    const edited = reply.sheet?.controls.find(({ key }) => key === "draft")?.text;
    if (edited !== undefined && edited !== sent && draft.text === sent) draft.text = edited;
    return reply;
  };
  return { ...host, ask, draft };
}

/** @param {Player} player */
export function lectureButton(player) {
  const { store, phrases } = player;
  const { draft } = player.host;
  const { page, address } = store.sheet;
  if (!draft || page === LECTURE || store.sheet.room?.led) return null;
  if (draft.added?.page === page && draft.added.address === address)
    return linkView(LECTURE, {}, player, { key: "lecture", class: "nk-button" }, phrases.added_to_lecture);
  const onclick = () => {
    draft.add(store);
    player.draw();
  };
  return h("button", { key: "lecture", type: "button", disabled: store.stale, onclick }, phrases.add_to_lecture);
}
