/** Every page of a visit loads this and `forms.js`. It sends what earlier pages left unsent, and readies the games. */

import { config, say, visitUrl } from "./config.js";
import { downloadRuntime, downloadTheRest, reload } from "./runtime.js";
import { Uploads } from "./uploads.js";

// A page that comes back from the browser's history shows a step that may be over.
addEventListener("pageshow", (event) => event.persisted && reload());

const sent = Promise.all(Uploads.leftOver().map(sendLeftOver));
const line = document.getElementById("device") ?? document.getElementById("status");
try {
  if (config.play) await (await import("./game.js")).playStep(config.play, sent);
  else if (line?.id === "device") await (await import("./device.js")).checkDevice();
  else if (config.needs.games.length && (await downloadRuntime(false))) downloadTheRest(config.needs);
} catch (error) {
  if (line) say(line, "game_failed");
  throw error;
}

/**
 * Waits only for this visit's game, since another's may belong to a study that is no longer served.
 * @param {Uploads} uploads
 */
async function sendLeftOver(uploads) {
  const draining = uploads.drain(() => {});
  if (!config.play || uploads.url !== visitUrl("upload")) return;
  if ((await draining).ending === "saved") await reload(); // That may have been this page's game.
}
