/** Keeps the researcher's page up to date. A reload would lose their place, and fail while the server is down. */

import { request, sleep } from "./network.js";

const EVERY_SECONDS = 5;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
for (;;) {
  await sleep(EVERY_SECONDS);
  if (document.hidden) continue;
  const fresh = await freshContent().catch(() => null);
  if (fresh) update(main, fresh);
  else document.getElementById("stale")?.removeAttribute("hidden");
}

async function freshContent() {
  const text = await (await request(location.href)).text();
  return new DOMParser().parseFromString(text, "text/html").getElementById(main.id);
}

/**
 * Replaces only what has changed, which leaves the focus and any selected text alone.
 * @type {(old: ChildNode, fresh: ChildNode) => void}
 */
function update(old, fresh) {
  if (!old.cloneNode().isEqualNode(fresh.cloneNode())) return old.replaceWith(fresh);
  const [olds, news] = [[...old.childNodes], [...fresh.childNodes]];
  for (const [index, node] of news.entries()) {
    if (olds[index]) update(olds[index], node);
    else old.appendChild(node);
  }
  for (const node of olds.slice(news.length)) node.remove();
}
