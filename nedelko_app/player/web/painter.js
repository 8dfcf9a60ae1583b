// Makes the file of a `Painting` block: it turns Python's SVG into pixels, and sends an animation's frames to be joined.

import { newPen, saveFile } from "./dom.js";
import { decode } from "./wire.js";

async function pngOf(svg) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const pen = newPen(image.width, image.height);
  pen.drawImage(image, 0, 0);
  return new Promise((resolve) => pen.canvas.toBlob(resolve));
}

export class Painter {
  /** @type {{id: string, share: number} | null} */
  job = null; // the block's id, and the share of its frames that are done

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** @param {nk.Painting} block */
  start(block) {
    const { store } = this.player;
    const paint = async ({ content }) => {
      this.job = { id: block.id, share: 0 };
      try {
        await this.paint(block, (await decode(content)).pictures);
      } catch (error) {
        console.error(error);
        store.notices = [{ level: "error", text: this.player.phrases.not_painted }];
      }
      this.job = null;
      this.player.draw();
    };
    store.download(block.id, paint);
  }

  /** @param {nk.Painting} block @param {string[]} pictures */
  async paint({ id, filename, frames_key: framesKey }, pictures) {
    if (!framesKey) return saveFile(filename, await pngOf(pictures[0]));
    const { store } = this.player;
    const { link } = store.sheet;
    const pieces = [];
    for (const [i, svg] of pictures.entries()) {
      const png = await pngOf(svg);
      if (store.stale || JSON.stringify(store.sheet.link) !== JSON.stringify(link)) return; // the dialog was left
      const length = new DataView(new ArrayBuffer(4));
      length.setUint32(0, png.size);
      pieces.push(length, png);
      this.job = { id, share: (i + 1) / pictures.length };
      this.player.draw();
    }
    store.upload(framesKey, new File(pieces, "frames"));
    store.download(framesKey);
  }
}
