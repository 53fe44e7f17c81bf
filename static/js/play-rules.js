// What a game's page shows for a state: which buttons apply, and what the clocks read.

/** @param {number} seconds */
export function clockText(seconds) {
  const left = Math.max(0, seconds);
  if (left < 10) return `0:0${(Math.floor(left * 10) / 10).toFixed(1)}`;
  const [minutes, rest] = [Math.floor(left / 60), Math.floor(left % 60)];
  return `${minutes}:${String(rest).padStart(2, "0")}`;
}

/**
 * A side's seconds, so long after the state came.
 * @param {GameState} state
 * @param {"white" | "black"} side
 * @param {"white" | "black"} turn
 * @param {number} since
 */
export function secondsLeft({ clocks, running, pause }, side, turn, since) {
  return (clocks?.[side] ?? 0) - (running && side === turn ? Math.max(0, since - pause) : 0);
}

/**
 * The situations that hold for the viewer, the most pressing first.
 * @param {GameState} state
 * @param {"white" | "black"} turn
 * @param {boolean} paired
 */
export function situations({ stage, colour, offered_by, computer, moves, given, draw_offer, slip, rematch, walk_url }, turn, paired) {
  const [playing, over] = [stage === "playing" && Boolean(colour), stage === "over"];
  const begun = moves.length >= given + 2 || paired;
  const drawAsked = playing && Boolean(draw_offer) && draw_offer !== colour;
  const onOffer = over && Boolean(colour) && rematch?.stage === "offered";
  const holding = {
    asked: stage === "offered" && colour === offered_by,
    invited: stage === "offered" && Boolean(colour) && colour !== offered_by,
    slip: playing && Boolean(slip),
    drawAsked,
    drawOffered: playing && draw_offer === colour,
    rematchOffered: onOffer && rematch?.yours,
    rematchAsked: onOffer && !rematch?.yours,
    yourTurn: playing && turn === colour,
    theirTurn: playing && turn !== colour,
    watched: stage === "playing" && !colour,
    mayOfferDraw: playing && begun && !computer && !draw_offer,
    mayCallOff: playing && !begun && !slip,
    mayResign: playing && begun && !slip && !drawAsked,
    mayRematch: over && Boolean(colour) && !(onOffer && rematch?.yours),
    walk: Boolean(walk_url),
    over,
  };
  return Object.keys(holding).filter((name) => holding[/** @type {keyof typeof holding} */ (name)]);
}
