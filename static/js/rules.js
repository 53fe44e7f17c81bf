// The rules of chess, from chessops, in the form of the server's steps.
import { Chess, castlingSide, isStandardMaterial } from "chessops/chess";
import { makeFen, parseFen } from "chessops/fen";
import { makeSanAndPlay } from "chessops/san";
import { kingCastlesTo, makeSquare, makeUci, opposite, parseUci } from "chessops/util";

/** @typedef {import("chessops/types").Move} Move */

/** @type {import("chessops/types").Role[]} */
const PROMOTIONS = ["queen", "rook", "bishop", "knight"];

const PASS = "0000";

/** @param {string} fen A board that lacks a king can be shown and moved on. */
const isDiagram = (fen) => !["K", "k"].every((king) => fen.split(" ")[0].includes(king));

/** @param {string} fen Throws unless it is a legal position or a diagram. */
function positionOf(fen) {
  const setup = parseFen(fen).unwrap();
  if (!isDiagram(fen)) return Chess.fromSetup(setup).unwrap();
  const diagram = Chess.default();
  diagram["setupUnchecked"](setup);
  return diagram;
}

/** @param {string} fen Stockfish exits on a missing king, and on more pieces than promotions could give. */
export const suitsEngine = (fen) => !isDiagram(fen) && isStandardMaterial(positionOf(fen));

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
 * The steps of a line in UCI, as far as it is legal. 0000 is a pass.
 * @param {string} fen
 * @param {string[]} moves
 */
export function stepsOf(fen, moves) {
  const position = positionOf(fen);
  const steps = [];
  for (const uci of moves) {
    const move = parseUci(uci);
    if (uci === PASS && !position.isCheck()) steps.push(pass(position));
    else if (move && position.isLegal(move)) steps.push(stepFrom(position, move));
    else break;
  }
  return steps;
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

/** @param {Chess} position */
const numberOf = (position) => `${position.fullmoves}${position.turn === "white" ? "." : "..."}`;

/**
 * Gives the move to the other side, as a lesson does to show a threat.
 * @param {Chess} position
 * @returns {Step}
 */
function pass(position) {
  const number = numberOf(position);
  position.fullmoves += Number(position.turn === "black");
  Object.assign(position, { turn: opposite(position.turn), epSquare: undefined, halfmoves: position.halfmoves + 1 });
  return { uci: PASS, number, san: "--", ...shown(position) };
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
  return { uci, number: numberOf(position), san: makeSanAndPlay(position, move), ...shown(position) };
}
