/** What a page cannot do by itself: wait for the network, count down a break, and say "still here". */

import { forgetAnswers, keepAnswers } from "./answers.js";
import { addField, config, element, say, visitUrl, write } from "./config.js";
import { persist, request } from "./network.js";

const HEARTBEAT_MS = 20_000;
const IDLE_MS = 10 * 60_000; // A tab that was merely left open must not hold a place.

if (document.querySelector("[data-forget-answers]")) forgetAnswers();
for (const form of document.forms) {
  if (form.method === "post") sendPatiently(form, form.id === "questions" ? keepAnswers(form) : () => {});
}
const countdown = document.getElementById("countdown");
if (countdown) countDown(countdown);
if (config.key) sendHeartbeats();

/**
 * Sends a form until the server has it. The server takes each step once, so sending twice is harmless.
 * @type {(form: HTMLFormElement, whenSent: () => void) => void}
 */
function sendPatiently(form, whenSent) {
  let sending = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    const button = event.submitter;
    // `form.submit()` would leave out the button.
    if (button instanceof HTMLButtonElement && button.name) addField(form, button.name, button.value);
    const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    const response = await persist(
      () => request(form.action, { method: "POST", body }),
      (online) => say(element("network", HTMLElement), online ? undefined : "offline"),
    );
    // An answer that leads nowhere is a page to show, such as this one with a mistake marked.
    if (!response.redirected) return form.submit();
    whenSent();
    location.replace(response.url);
  });
}

/** @param {HTMLElement} line */
function countDown(line) {
  const end = performance.now() + 1000 * Number(line.dataset.seconds);
  const timer = setInterval(() => {
    const left = Math.ceil((end - performance.now()) / 1000);
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    write(line, left > 0 ? config.words.break.replaceAll("{time}", time) : "");
    if (left > 0) return;
    clearInterval(timer);
    say(element("break-over", HTMLElement), "break_over");
    element("next", HTMLButtonElement).disabled = false;
  }, 200);
}

function sendHeartbeats() {
  let active = performance.now();
  for (const type of ["keydown", "pointerdown", "pointermove", "scroll"]) {
    addEventListener(type, () => (active = performance.now()), { passive: true, capture: true });
  }
  setInterval(() => {
    if (performance.now() - active > IDLE_MS) return;
    fetch(visitUrl("heartbeat"), { method: "POST" }).catch(() => {});
  }, HEARTBEAT_MS);
}
