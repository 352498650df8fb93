/** Times a form's answers, and keeps them in this tab until they are sent. */

import { config, element, write } from "./config.js";
import { tryStorage } from "./storage.js";

const PREFIX = "spacedebris draft ";

/**
 * @typedef {object} Draft
 * @property {number} shownMs For how long the form has been shown.
 * @property {(string | boolean)[]} fields What each holds, or whether it is ticked.
 */

/**
 * A reload, a mistake, or a look at another page loses no answer, and the form's time goes on where it was.
 * @param {HTMLFormElement} form
 * @returns {() => void} Call it when the server has the answers.
 */
export function keepAnswers(form) {
  const name = `${PREFIX}${config.key} ${field(form, "step").value}`;
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(".item :is(input, textarea)")]);
  /** @type {Draft | null} */
  const draft = tryStorage(() => JSON.parse(sessionStorage[name]));
  if (draft?.fields.length === fields.length) {
    for (const [index, kept] of draft.fields.entries()) {
      Object.assign(fields[index], typeof kept === "boolean" ? { checked: kept } : { value: kept });
    }
  }
  const began = performance.now() - (draft?.shownMs ?? 0);
  const shownMs = () => Math.round(performance.now() - began);
  for (const item of form.querySelectorAll(".item")) timeAnswer(form, item, shownMs);
  for (const slider of fields.filter((each) => each.type === "range")) waitForTouch(form, slider);

  const save = () => {
    const held = fields.map((each) =>
      ["radio", "checkbox"].includes(each.type) ? each.checked : each.value,
    );
    tryStorage(() => sessionStorage.setItem(name, JSON.stringify({ shownMs: shownMs(), fields: held })));
  };
  const sent = new AbortController();
  form.addEventListener("input", save, { signal: sent.signal });
  // Once, because a page that comes back from the browser's history has counted the time away.
  addEventListener("pagehide", save, { signal: sent.signal, once: true });
  return () => {
    sent.abort();
    tryStorage(() => sessionStorage.removeItem(name));
  };
}

/** The next person at this computer must find nothing. */
export function forgetAnswers() {
  for (const name of tryStorage(() => Object.keys(sessionStorage)) ?? []) {
    if (name.startsWith(PREFIX)) sessionStorage.removeItem(name);
  }
}

/**
 * An item's response time runs until its last change, or until it is sent unanswered.
 * @type {(form: HTMLFormElement, item: Element, shownMs: () => number) => void}
 */
function timeAnswer(form, item, shownMs) {
  const time = field(form, `${item.getAttribute("data-name")}-ms`);
  item.addEventListener("input", () => (time.value = String(shownMs())));
  form.addEventListener("formdata", ({ formData }) =>
    formData.set(time.name, time.value || String(shownMs())),
  );
}

/**
 * A slider has no answer, and shows none, until it is touched.
 * @type {(form: HTMLFormElement, slider: HTMLInputElement) => void}
 */
function waitForTouch(form, slider) {
  const answer = field(form, `${slider.id}-value`);
  const show = () => {
    const text = answer.value || config.words.no_answer;
    slider.classList.toggle("untouched", !answer.value);
    slider.ariaValueText = text;
    write(element(`${slider.id}-shown`, HTMLElement), text);
  };
  slider.addEventListener("input", () => {
    answer.value = slider.value;
    show();
  });
  // A click where the hidden thumb already is changes nothing, and is an answer all the same.
  slider.addEventListener("click", () => slider.dispatchEvent(new Event("input", { bubbles: true })));
  if (answer.value) slider.value = answer.value;
  show();
}

/** @type {(form: HTMLFormElement, name: string) => HTMLInputElement} */
function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
}
