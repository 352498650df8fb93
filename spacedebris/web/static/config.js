/** What the server wrote into the page, and the elements that it made for the scripts. */

/**
 * @typedef {object} Config
 * @property {{games: string[], sound: boolean}} needs Of the whole visit.
 * @property {Record<string, string>} words
 * @property {string | null} key The visit's secret, once there is a visit.
 * @property {Step | null} play The game on this page, if any. Python reads the rest of it.
 *
 * @typedef {object} Step
 * @property {"tutorial" | "practice" | "game"} kind
 * @property {string} step
 * @property {{game: string} | null} setup
 * @property {boolean} sound
 * @property {string | null} font
 */

export const configText = element("config", HTMLScriptElement).text;
/** @type {Config} */
export const config = JSON.parse(configText);

/** @param {"start" | "upload" | "heartbeat"} action */
export function visitUrl(action) {
  return new URL(`${action}?key=${encodeURIComponent(config.key ?? "")}`, location.href).href;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${kind.name} called ${id}.`);
  return found;
}

/** @type {(form: HTMLFormElement, name: string, value: string) => void} */
export function addField(form, name, value) {
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
}

/**
 * Writes one of the study's messages in a status line, or empties the line.
 * @param {HTMLElement} line
 * @param {string} [key]
 */
export function say(line, key) {
  write(line, key ? config.words[key] : "");
}

/** @type {(line: HTMLElement, text: string) => void} */
export function write(line, text) {
  if (line.textContent !== text) line.textContent = text; // A screen reader would repeat it.
}
