// What the boards ask of the server. Each function throws an Error whose message can be shown to the player.
const POLL_MILLISECONDS = 120;
const MOST_POLLS = 400;

/** GET, or POST when there is a body. */
export async function ask(url, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf };
  const reply = await fetch(url, body && { method: "POST", headers, body: JSON.stringify(body) }).catch(() => null);
  const answer = await reply?.json().catch(() => null);
  if (!reply?.ok) throw new Error(answer?.detail ?? document.body.dataset.unreachable);
  return answer;
}

export async function legalMoves(fen) {
  return (await ask(`/board/moves/?${new URLSearchParams({ fen })}`)).legal;
}

/** The engine's verdict on the last of `moves`, and a reply: its own, or a human-like one at a rating. */
export async function tryMoves(fen, moves, rating) {
  const { key } = await ask("/api/v1/trials/", { fen, moves, opponent_rating: rating });
  for (let poll = 0; poll < MOST_POLLS; poll++) {
    await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS));
    const { answer } = await ask(`/api/v1/trials/${key}/`);
    if (answer?.error) throw new Error(answer.error);
    if (answer) return { ...answer, key };
  }
  throw new Error(document.body.dataset.unreachable);
}
