// The guided walk's decisions, apart from its page.

/**
 * The stop that an address names, from 0. One past the last is the end, and nonsense is the first.
 * @param {string} hash as in #2, which counts from 1
 * @param {number} total
 */
export function stopIn(hash, total) {
  const number = Number(hash.slice(1));
  return Number.isInteger(number) && number > 0 ? Math.min(number - 1, total) : 0;
}

/**
 * How an answer is met: the name of a sentence and its tone, or null where only the engine can tell.
 * @param {Pick<WalkStop, "answer" | "played">} stop
 * @param {string} uci
 * @param {Pick<Verdict, "good" | "mistake">} [verdict]
 * @returns {[string, string] | null}
 */
export function markOf({ answer, played }, uci, verdict) {
  if (uci === answer) return ["right", "good"];
  if (uci === played) return ["again", "wrong"];
  if (!verdict) return null;
  if (verdict.good) return ["good", "good"];
  return verdict.mistake ? [answer === played ? "worse" : "wrong", "wrong"] : ["close", "close"];
}
