/** On the consent page: lets only those agree whose computer can play, so that nobody else uses a place. */

import { config, configText, element, say } from "./config.js";
import { downloadRuntime, downloadTheRest, startRuntime } from "./runtime.js";
import { Stage } from "./stage.js";

// Below this a game is hard to play. Between this and 60 it keeps to real time, and is flagged for late frames.
const FEWEST_FRAMES_A_SECOND = 24;
const TRIAL_SECONDS = 0.75;
// The first may be slowed by warming up, or by another program.
const TRIALS = 6;

export async function checkDevice() {
  const line = element("device", HTMLElement);
  const problem = await findProblem((online) => say(line, online ? "checking_device" : "offline")).catch(
    (error) => {
      console.error(error);
      return "old_browser";
    },
  );
  say(line, problem);
  element("agree", HTMLButtonElement).disabled = Boolean(problem);
}

/** @param {(online: boolean) => void} tell */
async function findProblem(tell) {
  if (matchMedia("(pointer: coarse) and (not (any-pointer: fine))").matches) return "needs_keyboard";
  const files = await downloadRuntime(false, tell);
  downloadTheRest(config.needs);
  const runtime = await startRuntime(files);
  if (!config.needs.games.includes("shooter")) return undefined;
  const canvas = document.createElement("canvas");
  canvas.id = "speed-trial";
  canvas.ariaHidden = "true";
  const stage = await Stage.load(canvas, runtime);
  const trial = runtime.start.trial(stage.page, configText);
  document.body.append(canvas);
  let quick = false;
  for (let count = 0; count < TRIALS && !quick; count++) {
    let [frames, total] = [0, 0];
    await stage.run(trial, (seconds) => {
      total += seconds;
      frames += 1;
      return total < TRIAL_SECONDS;
    });
    quick = frames / total >= FEWEST_FRAMES_A_SECOND;
  }
  canvas.remove();
  return quick ? undefined : "too_slow";
}
