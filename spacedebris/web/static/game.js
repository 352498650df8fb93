/** On a game's page: loads the game, plays it when Start is pressed, and moves on once it is saved. */

import { addField, configText, element, say, visitUrl } from "./config.js";
import { learnLayout, listen, readPads } from "./input.js";
import { download, persist, post } from "./network.js";
import { downloadRuntime, reload, startRuntime } from "./runtime.js";
import { Speaker } from "./speaker.js";
import { Stage } from "./stage.js";
import { loadFont } from "./text.js";
import { Uploads } from "./uploads.js";

const status = element("status", HTMLElement);
const canvas = element("canvas", HTMLCanvasElement);

/** @type {(key?: string) => (online: boolean) => void} */
const showing = (key) => (online) => say(status, online ? key : "offline");

/**
 * @param {import("./config.js").Step} step
 * @param {Promise<unknown>} earlierGamesSent
 */
export async function playStep(step, earlierGamesSent) {
  say(status, "loading");
  const { runtime, stage } = await load(step);
  await earlierGamesSent;
  say(status);
  const device = await startPressed();
  const uploads = step.kind === "game" ? await beginAttempt(step, device) : null;
  if (uploads) stage.page.send = (chunk, urgent) => uploads.add(chunk, urgent);
  /** @type {import("./stage.js").Screen} */
  const screen = runtime.start.screen(stage.page, configText, device);

  const [playing, unsaved] = [new AbortController(), new AbortController()];
  // Ctrl+W closes the tab, and W flies the ship.
  addEventListener("beforeunload", (event) => event.preventDefault(), { signal: unsaved.signal });
  const ended = uploads?.follow(showing("saving"));
  ended?.then((ending) => ending === "saved" || playing.abort());
  showStage(true);
  listen(screen, canvas, playing.signal);
  try {
    await stage.run(screen, () => !playing.signal.aborted);
  } finally {
    playing.abort();
    stage.page.music("", 0);
    showStage(false);
  }

  if (!status.textContent) say(status, "saving");
  const result = JSON.parse(screen.result());
  // The game of someone who has stopped never ends. The next page sends what is left of it.
  const ending = result.stop ? null : await ended;
  unsaved.abort();
  if (ending === "replaced") say(status, "other_tab");
  else if (ending) await reload();
  else submit(result);
}

/** @param {import("./config.js").Step} step */
async function load({ setup, sound, font }) {
  const runtime = await startRuntime(await downloadRuntime(setup?.game === "dots", showing("loading")));
  const stage = await Stage.load(canvas, runtime);
  if (font) await loadFont("custom", await download(font, showing("loading"))).catch(console.error);
  await learnLayout();
  if (sound) {
    const speaker = new Speaker();
    await speaker.load(runtime.assets("sounds"));
    stage.page.play = (...values) => speaker.play(...values);
    stage.page.music = (...values) => speaker.music(...values);
    for (const gesture of ["keydown", "click"]) addEventListener(gesture, () => speaker.wake());
  }
  runtime.start.rehearse(stage.page, configText);
  return { runtime, stage };
}

/** @returns {Promise<"keyboard" | "gamepad">} */
async function startPressed() {
  const button = element("start", HTMLButtonElement);
  button.disabled = false;
  button.focus();
  let polling = 0;
  const device = await new Promise((resolve) => {
    button.addEventListener("click", () => resolve("keyboard"));
    // A must first be up, in case it is still held from the game before.
    let wasDown = true;
    polling = setInterval(() => {
      const down = readPads().some(([, , buttons]) => buttons[0] > 0.5);
      if (down && !wasDown) resolve("gamepad");
      wasDown = down;
    }, 30);
  });
  clearInterval(polling);
  button.disabled = true;
  return device;
}

/** @type {(step: import("./config.js").Step, device: string) => Promise<Uploads>} */
async function beginAttempt({ step }, device) {
  const answer = await persist(() => post(visitUrl("start"), JSON.stringify({ step, device })), showing());
  if (!answer) return reload();
  const uploads = new Uploads(visitUrl("upload"), answer.attempt);
  addEventListener("pagehide", () => uploads.sendAndForget());
  return uploads;
}

/** @param {boolean} shown */
function showStage(shown) {
  element("page", HTMLElement).hidden = shown;
  element("stage", HTMLElement).hidden = !shown;
  if (shown) canvas.focus();
}

/** @param {Record<string, string | number>} result */
function submit(result) {
  const form = element("done", HTMLFormElement);
  for (const [name, value] of Object.entries(result)) {
    addField(form, name, String(value));
  }
  form.requestSubmit();
}
