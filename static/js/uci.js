// Reading what Stockfish prints, and writing its scores as people do.

/**
 * A line of search output with its rank from 1, or null for any other output.
 * @param {string} output
 * @returns {(EngineLine & {rank: number, depth: number}) | null}
 */
export function readInfo(output) {
  const found = /^info depth (\d+) .*multipv (\d+) score (cp|mate) (-?\d+) (?!lower|upper).*? pv (.+)$/.exec(output);
  if (!found) return null;
  const [, depth, rank, unit, score, moves] = found;
  const [centipawns, mate] = unit === "cp" ? [Number(score), null] : [0, Number(score)];
  return { depth: Number(depth), rank: Number(rank), centipawns, mate, moves: moves.trim().split(" ") };
}

/**
 * From White's side, as +0.8 or #-3, with White's win chance on Lichess's curve.
 * @param {EngineLine} line
 * @param {boolean} whiteToMove
 */
export function scoreOf({ centipawns, mate }, whiteToMove) {
  const sign = whiteToMove ? 1 : -1;
  if (mate) return { text: `#${sign * mate}`, chance: sign * mate > 0 ? 100 : 0 };
  const pawns = Math.round((sign * centipawns) / 10) / 10;
  return { text: `${pawns > 0 ? "+" : ""}${(pawns || 0).toFixed(1)}`, chance: 100 / (1 + Math.exp(-0.00368208 * sign * centipawns)) };
}
