// Files on their way to or from the server. Each takes as many requests as it needs, between which gestures go first.

import { saveFile } from "./dom.js";

const FIRST_PIECE = 2 ** 14; // bytes: under a second on the slowest line
const LARGEST_PIECE = 2 ** 20;
const SECONDS_A_PIECE = 1;
const MOST_GROWTH = 4;

export class OutgoingFile {
  start = 0;
  pieceSize = FIRST_PIECE;

  constructor(key, file) {
    this.key = key;
    this.file = file;
  }

  get share() {
    return this.start / (this.file.size || 1);
  }

  async request() {
    const { key, file, start } = this;
    const data = await base64(file.slice(start, start + this.pieceSize));
    return { upload: { key, name: file.name, size: file.size, start, data } };
  }

  // The next piece is sized to the line's speed.
  take(_reply, seconds) {
    this.start = Math.min(this.file.size, this.start + this.pieceSize);
    const fitting = this.pieceSize * Math.min(MOST_GROWTH, SECONDS_A_PIECE / seconds);
    this.pieceSize = Math.round(Math.max(FIRST_PIECE, Math.min(LARGEST_PIECE, fitting)));
  }
}

export class IncomingFile {
  share = 0;
  /** @type {nk.Sheet} */
  sheet;

  // `receive` gets the file in the place of the visitor.
  constructor(id, receive = save) {
    this.download = id;
    this.receive = receive;
  }

  // The file is of the sheet on show when the work on it begins, whatever is changed after that.
  async request(sheet) {
    this.sheet ??= sheet;
    const { page, link, screen } = this.sheet;
    return { page, link, download: this.download, finished: !screen.unfinished };
  }

  take({ file, progress }) {
    if (file) this.receive(file);
    else this.share = progress;
  }
}

function save({ name, content, media_type: type }) {
  saveFile(name, new Blob([content], { type }));
}

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
