/**
 * A browser may refuse storage, or have none left. Then what it would have held lasts as long as the page.
 * @template Result
 * @param {() => Result} use
 */
export function tryStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
