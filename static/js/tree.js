// A game with its variations. The moves that were really played stay the main line.
import { INITIAL_FEN } from "chessops/fen";
import { ChildNode, Node, makeComment, makePgn, parseComment, parsePgn } from "chessops/pgn";
import { makeSquare, parseSquare } from "chessops/util";
import { shownFrom, stepOfSan } from "./rules.js";

/** @typedef {import("chessops/pgn").PgnNodeData} PgnData */

export class Place {
  /** @type {Place[]} The main continuation first. */
  children = [];
  /** @type {Shape[]} */
  shapes = [];
  comment = "";
  /** @type {string[] | undefined} Those that stand before its move, at the start of a variation. */
  earlierComments;
  /** A clock time or a score that came with it, kept to be written out again. */
  commands = {};
  /** @type {number[]} */
  glyphs = [];
  /** Played in the game, so it can be neither deleted nor displaced. */
  played = false;

  /**
   * @param {Shown} shown
   * @param {Place | null} parent
   */
  constructor(shown, parent = null) {
    this.shown = shown;
    this.parent = parent;
  }

  /** The move that led here. The start has none. */
  get step() {
    return /** @type {Step} */ (this.shown);
  }

  /** @returns {string[]} In UCI, from the start. */
  get moves() {
    return this.parent ? [...this.parent.moves, this.step.uci] : [];
  }

  /** @returns {Place} The end of the line that goes on from here. */
  get end() {
    return this.children[0]?.end ?? this;
  }

  /** @returns {Place | null} The nearest move on the way here that could stand higher among its siblings. */
  get branch() {
    if (!this.parent) return null;
    const siblings = this.parent.children;
    return siblings.indexOf(this) > Number(siblings[0].played) ? this : this.parent.branch;
  }

  /** @param {Step} step A move that is there already is not added twice. */
  add(step) {
    const known = this.children.find((child) => child.step.uci === step.uci);
    return known ?? this.children[this.children.push(new Place(step, this)) - 1];
  }

  /** @param {Step[]} steps */
  addLine(steps) {
    return steps.reduce((place, step) => place.add(step), /** @type {Place} */ (this));
  }

  /**
   * As far along the moves as the tree goes.
   * @param {string[]} moves
   * @returns {Place}
   */
  follow([first, ...rest]) {
    return this.children.find((child) => child.step.uci === first)?.follow(rest) ?? this;
  }

  promote() {
    const { branch } = this;
    const siblings = branch?.parent?.children;
    if (siblings) siblings.splice(Number(siblings[0].played), 0, ...siblings.splice(siblings.indexOf(branch), 1));
  }

  /** Removes it with all that follows, and returns where to stand afterwards. */
  remove() {
    if (!this.parent || this.played) return this;
    this.parent.children = this.parent.children.filter((child) => child !== this);
    return this.parent;
  }
}

/**
 * @param {Place} start
 * @param {Record<string, string>} headers
 */
export function toPgn(start, headers = {}) {
  const setUp = start.shown.fen === INITIAL_FEN ? {} : { SetUp: "1", FEN: start.shown.fen };
  const moves = withChildren(new Node(), start);
  return makePgn({ headers: new Map(Object.entries({ ...headers, ...setUp })), comments: commentsOf(start), moves });
}

/**
 * A pasted FEN, or the first game of some PGN. Throws an Error that names a move which cannot be played.
 * @param {string} text
 */
export function readText(text) {
  const bare = text.trim().replace(/^["“]|["”]$/g, "");
  if (/^([1-8pnbrqk]+\/){7}[1-8pnbrqk]+(\s|$)/i.test(bare)) return { start: new Place(shownFrom(bare.replace(/\s+/g, " "))), headers: {}, games: 1 };
  const games = parsePgn(text, () => new Map());
  const [game] = games;
  if (!game || !(game.moves.children.length || game.headers.size)) throw new Error("");
  const start = new Place(shownFrom(game.headers.get("FEN") ?? INITIAL_FEN));
  mergeGame(start, game);
  return { start, headers: Object.fromEntries(game.headers), games: games.length };
}

/**
 * Add the lines, comments and arrows of PGN that `toPgn` wrote.
 * @param {Place} start
 * @param {string} pgn
 */
export function mergePgn(start, pgn) {
  for (const game of parsePgn(pgn)) mergeGame(start, game);
}

/**
 * @param {Place} start
 * @param {import("chessops/pgn").Game<PgnData>} game
 */
function mergeGame(start, game) {
  annotate(start, game.comments);
  /** @type {[Place, Node<PgnData>][]} */
  const pending = [[start, game.moves]];
  for (const [place, node] of pending) {
    for (const child of node.children) {
      const step = stepOfSan(place.shown.fen, child.data.san);
      if (!step) throw new Error(child.data.san, { cause: "move" });
      const next = place.add(step);
      annotate(next, child.data.comments);
      next.earlierComments ??= child.data.startingComments;
      next.glyphs = child.data.nags ?? [];
      pending.push([next, child]);
    }
  }
}

/**
 * @param {Place} place
 * @param {string[]} comments
 */
function annotate(place, comments = []) {
  if (!comments.length) return;
  const { text, shapes, ...commands } = parseComment(comments.join("\n"));
  // One move can stand twice in a file, each time with words of its own.
  place.comment = [place.comment, text].filter(Boolean).join("\n");
  place.commands = commands;
  place.shapes.push(...shapes.map(({ color, from, to }) => ({ brush: color, orig: makeSquare(from), ...(to !== from && { dest: makeSquare(to) }) })));
}

/** @param {Place} place */
function commentsOf({ comment, shapes, commands }) {
  const drawn = shapes.map(({ brush, orig, dest }) => ({ color: brush, from: parseSquare(orig), to: parseSquare(dest ?? orig) }));
  const whole = makeComment({ ...commands, text: comment.replaceAll("{", "(").replaceAll("}", ")") || undefined, shapes: /** @type {any} */ (drawn) });
  return whole ? [whole] : undefined;
}

/**
 * @template {Node<PgnData>} Parent
 * @param {Parent} node
 * @param {Place} place
 */
function withChildren(node, place) {
  for (const child of place.children) {
    node.children.push(withChildren(new ChildNode({ san: child.step.san, startingComments: child.earlierComments, comments: commentsOf(child), nags: child.glyphs }), child));
  }
  return node;
}
