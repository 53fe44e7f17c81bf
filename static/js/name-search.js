// Finding a name as people type it. openings/searching.py has the same rule for the server's searches.

/** @param {string} text */
const wordsOf = (text) => text.replace(/['`’´]/g, "").normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * Whether a name holds every word typed, whatever the case, accents, apostrophes and spelling of Defence.
 * @param {string} typed
 * @param {string} name
 */
export function matches(typed, name) {
  const words = wordsOf(typed);
  const wanted = words.filter((word) => !/^defen[cs]e$/.test(word));
  const whole = wordsOf(name).join(" ");
  return words.length > 0 && (wanted.length ? wanted : ["defen"]).every((word) => whole.includes(word));
}
