// The strip over the page of anyone who is in a room.

import { blockViews } from "./blocks.js";
import { classes, h } from "./dom.js";

/** @param {Player} player */
export function roomView(player) {
  const { room } = player.store.sheet;
  if (!room) return null;
  const commands = player.store.sheet.controls.filter(({ key, type }) => type === "button" && key.startsWith("room_"));
  const key = commands[0]?.key ?? "none"; // with other commands it is a new strip
  const isAsked = room.led && room.blocks.length > 0;
  const props = { key, class: classes("nk-room", isAsked && "nk-asked"), role: "region", "aria-label": room.title };
  return h("div", props, h("p", { class: "nk-room-title" }, room.title), blockViews(room.blocks, player));
}
