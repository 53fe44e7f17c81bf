// What the boards ask of the server. Each function throws an Error whose message can be shown to the player.
import { one } from "./page.js";
import { listen } from "./push.js";

const PATIENCE_MILLISECONDS = 60_000;

/** Signing in again in another tab changes the cookie, and not this page. */
const csrfToken = () => /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? document.body.dataset.csrf ?? "";

/**
 * GET, or `method` when there is a body.
 * @param {string} url
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(url, body, method = "POST", patience = PATIENCE_MILLISECONDS) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  const signal = AbortSignal.timeout(patience);
  const reply = await fetch(url, { signal, ...(body && { method, headers, body: JSON.stringify(body) }) }).catch(() => null);
  const answer = await reply?.json().catch(() => null);
  const { signedOut, unreachable, user } = document.body.dataset;
  if (user && reply && (reply.redirected || [401, 403].includes(reply.status))) throw new Error(signedOut);
  if (!reply?.ok || (!answer && reply.status !== 204)) throw new Error(answer?.detail ?? unreachable, { cause: reply?.status });
  return answer;
}

/**
 * A position in FEN, or the first game of some PGN, with sentences on whatever was left out.
 * @param {string} text
 * @returns {Promise<PastedTree>}
 */
export const readText = (text) => ask("/board/read/", { text });

/**
 * The engine's verdict on the last of `moves`, and a reply: its own, or that of the opponent chosen on the page.
 * @param {string} fen
 * @param {string[]} moves
 * @param {number} [rating] at which to say how often the move is chosen
 * @returns {Promise<Verdict>}
 */
export const tryMoves = (fen, moves, rating) => trial({ fen, moves, rating, opponent_rating: Number(one("#opponent")?.value) || null });

/**
 * @param {string} fen
 * @returns {Promise<EngineLine[]>}
 */
export const bestLines = async (fen) => (await trial({ fen, moves: [], lines: true })).lines;

/** @param {object} question */
async function trial(question) {
  const { key } = await ask("/api/v1/trials/", question);
  const { unreachable } = document.body.dataset;
  const answer = await new Promise((resolve) => {
    const take = (/** @type {{answer: any} | null} */ state) => {
      if (state && !state.answer) return;
      stop();
      clearTimeout(giveUp);
      resolve(state?.answer ?? { error: unreachable });
    };
    const giveUp = setTimeout(() => take(null), PATIENCE_MILLISECONDS);
    const stop = listen(`trial:${key}`, { take, catchUp: () => ask(`/api/v1/trials/${key}/`).then(take, () => take(null)) });
  });
  if (answer.error) throw new Error(answer.error);
  return { ...answer, key };
}
