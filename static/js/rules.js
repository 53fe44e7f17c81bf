// The rules of chess, from chessops, in the form of the server's steps.
import { Chess, castlingSide } from "chessops/chess";
import { makeFen, parseFen } from "chessops/fen";
import { makeSanAndPlay, parseSan } from "chessops/san";
import { kingCastlesTo, makeSquare, makeUci, parseUci } from "chessops/util";

/** @typedef {import("chessops/types").Move} Move */

/** @type {import("chessops/types").Role[]} */
const PROMOTIONS = ["queen", "rook", "bishop", "knight"];

/** @param {string} fen Throws unless it is a legal position. */
const positionOf = (fen) => Chess.fromSetup(parseFen(fen).unwrap()).unwrap();

/** @param {string} fen */
export const whiteToMove = (fen) => fen.split(" ")[1] !== "b";

/**
 * The position in standard form. Throws unless it is legal.
 * @param {string} fen
 * @returns {Shown}
 */
export const shownFrom = (fen) => shown(positionOf(fen));

/** @param {string} fen */
export function legalSteps(fen) {
  const position = positionOf(fen);
  return [...position.allDests()].flatMap(([from, targets]) =>
    [...targets].flatMap((to) => {
      const promotes = position.board.pawn.has(from) && (to < 8 || to > 55);
      return (promotes ? PROMOTIONS : [undefined]).map((promotion) => stepFrom(position.clone(), { from, to, promotion }));
    }),
  );
}

/**
 * The steps of a line in UCI, as far as it is legal.
 * @param {string} fen
 * @param {string[]} moves
 */
export function stepsOf(fen, moves) {
  const position = positionOf(fen);
  const steps = [];
  for (const move of moves.map(parseUci)) {
    if (!move || !position.isLegal(move)) break;
    steps.push(stepFrom(position, move));
  }
  return steps;
}

/**
 * Null unless the move is legal and unambiguous.
 * @param {string} fen
 * @param {string} san
 */
export function stepOfSan(fen, san) {
  const position = positionOf(fen);
  const move = parseSan(position, san);
  return move ? stepFrom(position, move) : null;
}

/**
 * A move with its number, which Black's needs only at the start of a line.
 * @param {Step} step
 * @param {boolean} first
 */
export const labelOf = (step, first) => (first || !step.number.endsWith("...") ? `${step.number} ${step.san}` : step.san);

/** @param {Chess} position */
function shown(position) {
  const king = position.isCheck() ? position.board.kingOf(position.turn) : undefined;
  return { fen: makeFen(position.toSetup()), check: king === undefined ? null : makeSquare(king) };
}

/**
 * Plays the move on `position`.
 * @param {Chess} position
 * @param {Move} move
 * @returns {Step}
 */
function stepFrom(position, move) {
  // chessops castles onto the rook, and UCI onto the king's new square.
  const side = castlingSide(position, move);
  const uci = makeUci(side ? { ...move, to: kingCastlesTo(position.turn, side) } : move);
  const number = `${position.fullmoves}${position.turn === "white" ? "." : "..."}`;
  return { uci, number, san: makeSanAndPlay(position, move), ...shown(position) };
}
