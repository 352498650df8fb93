/** Requests that outlast a dropped network and a restarted server. */

const PATIENCE_MS = 20_000;

/** @param {number} seconds */
export function sleep(seconds) {
  return new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
}

/**
 * Repeats `attempt` until it does not throw.
 * @template Result
 * @param {() => Promise<Result>} attempt
 * @param {(online: boolean) => void} tell Hears whether each attempt got through.
 * @returns {Promise<Result>}
 */
export async function persist(attempt, tell) {
  for (let failures = 0; ; failures++) {
    try {
      const result = await attempt();
      tell(true);
      return result;
    } catch {
      tell(false);
      // At random, so that a restarted server is not asked by everyone at once.
      await sleep(1 + Math.min(failures, 3) * Math.random() + Math.random());
    }
  }
}

/**
 * Like `fetch`, but it also throws if the server is silent, busy or in trouble.
 * @param {string} url
 * @param {RequestInit} [options]
 */
export async function request(url, options) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status < 500 && ![408, 429].includes(response.status)) return response;
  throw new Error(`The server answered ${response.status}.`);
}

/**
 * Gives the server's answer, or null if it refuses for good. Throws if it is worth trying again.
 * @param {string} url
 * @param {string} body JSON.
 * @param {boolean} [keepalive] Whether the request must outlive the page.
 */
export async function post(url, body, keepalive = false) {
  const headers = { "Content-Type": "application/json" };
  const response = await request(url, { method: "POST", headers, body, keepalive });
  // What a proxy or a network's login page answers is not our JSON, so it never makes us drop anything.
  const answer = await response.json();
  if (response.ok) return answer;
  if (answer.error) return null;
  throw new Error(`The server answered ${response.status}.`);
}

/** @param {string} name Of a file beside this script. */
export function fileUrl(name) {
  return new URL(name, import.meta.url).href;
}

/**
 * Gives a file's bytes, however long that takes, or null if the server no longer has it.
 * @param {string} url
 * @param {(online: boolean) => void} tell
 */
export function download(url, tell = () => {}) {
  return persist(async () => {
    const response = await fetch(url);
    if (response.status === 404) return null;
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return response.arrayBuffer();
  }, tell);
}
