// The player's host on a Streamlit server. Requests travel as the state of a hidden component: see channel.py.

/// <reference path="window.d.ts" />
import { Address } from "../../nedelko_app/player/web/address.js";
import { withDraft } from "../../nedelko_app/player/web/lecture.js";
import { Player } from "../../nedelko_app/player/web/player.js";
import { decodeAfter } from "../../nedelko_app/player/web/wire.js";
import { Membership } from "./membership.js";

const HEARTBEAT_MS = 30_000; // in a room, in case a bell was missed
const LOST_MS = 2000;
const SLOWEST_BYTES_A_MS = 5; // a long request may take so long to arrive

class Channel {
  number = 0;
  tab = Math.random().toString(36).slice(2); // a restored session may still hold another page load's request
  /** @type {{token: string} | undefined} */
  held; // of the earlier replies

  constructor() {
    window.addEventListener("nedelko-channel", () => this.hear());
    this.hear();
    setInterval(() => this.repeatIfLost(), LOST_MS / 2);
  }

  ask(fields) {
    const envelope = { ...fields, id: `${this.tab}-${++this.number}`, holds: this.held?.token ?? "" };
    const patience = LOST_MS + JSON.stringify(envelope).length / SLOWEST_BYTES_A_MS;
    return new Promise((resolve, reject) => {
      this.waiting = { envelope, patience, resolve, reject };
      this.send();
    });
  }

  // A repeat has the same id, so whichever reply comes first counts.
  send() {
    if (!this.waiting) return;
    this.waiting.sentAt = performance.now();
    window.nedelkoChannel?.send("request", this.waiting.envelope);
  }

  // Streamlit drops what is sent while the network is down. A request that the server is working on is not lost.
  repeatIfLost() {
    const { waiting } = this;
    const isOld = waiting && performance.now() > waiting.sentAt + waiting.patience;
    const isQuiet = document.querySelector("[data-test-connection-state=CONNECTED][data-test-script-state=notRunning]");
    if (!isOld || !isQuiet || this.decoding) return;
    waiting.patience *= 2;
    this.send();
  }

  // The component was drawn anew: with a reply, or by a server that has only just connected and missed the request.
  async hear() {
    const { waiting } = this;
    const data = window.nedelkoChannel?.data;
    if (!data || data === this.heard) return;
    this.heard = data;
    if (data.greeting) return waiting ? this.send() : window.dispatchEvent(new Event("nedelko-bell"));
    this.decoding = true;
    const { message: reply, held } = (await decodeAfter(this.held, data)) ?? {};
    this.decoding = false;
    if (!waiting || waiting !== this.waiting || reply?.id !== waiting.envelope.id) return;
    this.held = held;
    this.waiting = null;
    if (reply.error) waiting.reject(new Error(reply.error));
    else waiting.resolve(reply);
  }
}

function streamlitHost({ pages, home }) {
  const pageAt = (path) => pages.find((page) => path.replace(/\/$/, "").endsWith(`/${page}`)) ?? home;
  const root = location.pathname.replace(new RegExp(`/(${pages.join("|")})?/?$`), "");
  const pathOf = (page) => `${root}/${page === home ? "" : page}`;
  // Community Cloud shows the app in a frame, and copies these two messages to the real address bar.
  const written = (page, query) => {
    if (window.parent === window) return;
    const tell = (message) => window.parent.postMessage({ stCommVersion: 1, ...message }, "*");
    tell({ type: "SET_CURRENT_PAGE_NAME", currentPageName: page === home ? "" : page });
    tell({ type: "SET_QUERY_PARAM", queryParams: query ? `?${query}` : "" });
  };
  const address = new Address({ pageAt, pathOf }, written);
  history.pushState = () => {}; // after a reconnection Streamlit would put back the page that it first showed
  const channel = new Channel();
  const membership = new Membership();
  const send = ({ awaited = false, ...request }) => channel.ask({ request, awaited, root: location.origin + root });
  return {
    address,
    ask: (request) => membership.ask(request, send),
    holds: () => true,
    entitle: (title, language) => {
      document.title = title;
      document.documentElement.lang = language;
    },
  };
}

export default function ({ parentElement, data }) {
  if (!window.nedelkoPlayer) {
    const player = new Player(withDraft(streamlitHost(data)));
    window.nedelkoPlayer = player;
    const ring = () => player.store.ring();
    window.addEventListener("nedelko-bell", ring);
    document.addEventListener("visibilitychange", ring);
    setInterval(ring, HEARTBEAT_MS);
    // Streamlit listens on the document for keys of its own, such as r, which runs the whole script again.
    document.body.addEventListener("keydown", (event) => event.stopPropagation());
  }
  const { root } = window.nedelkoPlayer;
  if (root.parentNode !== parentElement) parentElement.append(root);
}
