/** Joins a canvas to our Python, and runs a screen on it, frame by frame. */

import { label, readPads } from "./input.js";
import { HEIGHT, Painter, WIDTH } from "./painter.js";
import { covers, loadOwnFonts, measure, wrap } from "./text.js";

// More would cost a large screen many frames, and add little.
const MOST_PIXELS_ACROSS = 2 * WIDTH;

/**
 * The `Screen` of `client/screen.py`.
 * @typedef {object} Screen
 * @property {(seconds: number, pads: string) => boolean} frame
 * @property {(key: string, repeat: boolean) => void} key_down
 * @property {(key: string) => void} key_up
 * @property {() => void} let_go
 * @property {(x: number, y: number, click: boolean) => void} point
 * @property {(cause: string) => void} interrupt
 * @property {(left: number, top: number, width: number, height: number) => void} place
 * @property {() => string} result
 */

export class Stage {
  /** The `Page` of `client/page.py`. It is silent and sends nothing until those parts are replaced. */
  page = {
    /** @param {string} calls */
    paint: (calls) => this.painter.paint(JSON.parse(calls)),
    /** @type {(...values: Parameters<typeof wrap>) => string} */
    wrap: (...values) => JSON.stringify(wrap(...values)),
    covers,
    measure,
    label,
    /** @type {(name: string, left: number, right: number) => void} */
    play: () => {},
    /** @type {(track: string, loudness: number) => void} */
    music: () => {},
    /** @type {(chunk: string, urgent: boolean) => void} */
    send: () => {},
  };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Map<string, HTMLImageElement>} images
   */
  constructor(canvas, images) {
    this.canvas = canvas;
    this.painter = new Painter(canvas, images);
    this.#fit();
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {import("./runtime.js").Runtime} runtime
   */
  static async load(canvas, { files, assets }) {
    const images = await Promise.all([
      ...assets("sprites").map(([name, bytes]) => loadImage(name, bytes, "image/svg+xml")),
      loadImage("nebula", files.get("nebula.png") ?? "", "image/png"),
    ]);
    await loadOwnFonts(files);
    return new Stage(canvas, new Map(images));
  }

  /**
   * Resolves when the screen has finished, or `goOn` says no.
   * @param {Screen} screen
   * @param {(seconds: number) => boolean} goOn Is asked after each frame, with that frame's length.
   */
  async run(screen, goOn) {
    const place = () => screen.place(...this.#fit());
    place();
    addEventListener("resize", place);
    await new Promise((resolve, reject) => {
      /** @type {(before: number | null) => void} */
      const next = (before) =>
        requestAnimationFrame((now) => {
          const seconds = Math.max(0, now - (before ?? now)) / 1000;
          try {
            if (!screen.frame(seconds, JSON.stringify(readPads())) && goOn(seconds)) next(now);
            else resolve(null);
          } catch (error) {
            reject(error);
          }
        });
      next(null);
    });
    removeEventListener("resize", place);
  }

  /**
   * Makes the canvas the largest 4:3 part of the window, and says where that is on the desktop.
   * @returns {[number, number, number, number]}
   */
  #fit() {
    const width = Math.floor(Math.min(innerWidth, (innerHeight * WIDTH) / HEIGHT) / 4) * 4;
    const height = (width * HEIGHT) / WIDTH;
    const [left, top] = [(innerWidth - width) >> 1, (innerHeight - height) >> 1];
    const box = { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` };
    Object.assign(this.canvas.style, box);
    this.painter.resize(Math.min(width * devicePixelRatio, MOST_PIXELS_ACROSS));
    // A page cannot ask where it lies in its window. This takes all of the browser's bars to be above it.
    const [pageLeft, pageTop] = [
      screenX + (outerWidth - innerWidth) / 2,
      screenY + outerHeight - innerHeight,
    ];
    return [Math.round(pageLeft + left), Math.round(pageTop + top), width, height];
  }
}

/** @type {(name: string, bytes: BlobPart, type: string) => Promise<[string, HTMLImageElement]>} */
async function loadImage(name, bytes, type) {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([bytes], { type }));
  await image.decode();
  return [name, image];
}
