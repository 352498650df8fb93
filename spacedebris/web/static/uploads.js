/** Keeps each chunk of a game, in memory and in localStorage, until the server has it on disk. */

import { persist, post } from "./network.js";
import { tryStorage } from "./storage.js";

const PREFIX = "spacedebris chunk ";
// A request that outlives its page may hold 64 kB.
const MOST_BYTES = 60_000;
const MOST_CHUNKS = 120;

/**
 * `saved`: the whole game is on disk. `replaced`: another tab has taken over. `refused`: the game cannot go on.
 * @typedef {"saved" | "replaced" | "refused"} Ending
 */

export class Uploads {
  /** @type {string[]} */
  #chunks = [];
  #first = 0;
  #urgent = false;
  #wake = () => {};

  /**
   * @param {string} url
   * @param {string} attempt
   */
  constructor(url, attempt) {
    this.url = url;
    this.attempt = attempt;
  }

  /** What earlier pages of this browser left unsent. */
  static leftOver() {
    /** @type {Map<string, Uploads>} */
    const queues = new Map();
    const stored = tryStorage(() => Object.entries(localStorage)) ?? [];
    const chunks = stored
      .filter(([key]) => key.startsWith(PREFIX))
      .map(([key, chunk]) => ({ place: JSON.parse(key.slice(PREFIX.length)), chunk }))
      .sort((a, b) => a.place.number - b.place.number);
    for (const { place, chunk } of chunks) {
      const queue = queues.get(place.attempt) ?? new Uploads(place.url, place.attempt);
      if (!queues.has(place.attempt)) queue.#first = place.number;
      queues.set(place.attempt, queue);
      if (place.number === queue.#first + queue.#chunks.length) queue.#chunks.push(chunk);
      else tryStorage(() => localStorage.removeItem(queue.#key(place.number))); // It follows a gap.
    }
    return [...queues.values()];
  }

  /**
   * @param {string} chunk JSON.
   * @param {boolean} urgent Whether to send it sooner than the server has asked.
   */
  add(chunk, urgent) {
    tryStorage(() => localStorage.setItem(this.#key(this.#first + this.#chunks.length), chunk));
    this.#chunks.push(chunk);
    this.#urgent ||= urgent;
    this.#wake();
  }

  /**
   * Sends chunks as they are added, until the game has ended one way or another.
   * @param {(online: boolean) => void} tell
   * @returns {Promise<Ending>}
   */
  async follow(tell) {
    for (let due = 0; ; ) {
      while (!this.#chunks.length || !(this.#urgent || performance.now() >= due)) {
        await new Promise((resolve) => {
          this.#wake = () => resolve(null);
          if (this.#chunks.length) setTimeout(resolve, due - performance.now());
        });
      }
      const { ending, wait } = await this.drain(tell);
      if (ending) return ending;
      due = performance.now() + 1000 * wait;
    }
  }

  /**
   * Sends all that is queued now.
   * @param {(online: boolean) => void} tell
   * @returns {Promise<{ending: Ending | null, wait: number}>}
   */
  async drain(tell) {
    this.#urgent = false;
    for (const end = this.#first + this.#chunks.length; ; ) {
      const answer = await persist(async () => {
        const answer = await post(this.url, this.#body());
        if (answer && !Number.isInteger(answer.next)) throw new Error("This is not our server's answer.");
        return answer;
      }, tell);
      // The chunks stay in storage, in case a place comes free.
      if (answer?.no_place) return { ending: "refused", wait: 0 };
      if (!answer || answer.finished || answer.next <= this.#first) {
        this.#drop(this.#chunks.length);
        return { ending: answer?.finished ? "saved" : answer?.stop ? "replaced" : "refused", wait: 0 };
      }
      this.#drop(answer.next - this.#first);
      if (this.#first >= end) return { ending: answer.stop ? "replaced" : null, wait: answer.wait };
    }
  }

  /** The page is closing, so no answer will be heard. The chunks stay in storage for the next page. */
  sendAndForget() {
    if (this.#chunks.length) post(this.url, this.#body(), true).catch(() => {});
  }

  #body() {
    let bytes = 0;
    const chunks = this.#chunks.slice(0, MOST_CHUNKS).filter((chunk, index) => {
      bytes += chunk.length;
      return index === 0 || bytes < MOST_BYTES;
    });
    return `{"attempt":${JSON.stringify(this.attempt)},"first":${this.#first},"chunks":[${chunks}]}`;
  }

  /** @param {number} count */
  #drop(count) {
    for (const _ of this.#chunks.splice(0, count)) {
      const key = this.#key(this.#first++);
      tryStorage(() => localStorage.removeItem(key));
    }
  }

  /** @param {number} number */
  #key(number) {
    return PREFIX + JSON.stringify({ url: this.url, attempt: this.attempt, number });
  }
}
