// A game with its variations. The moves that were really played stay the main line.
import { INITIAL_FEN } from "chessops/fen";
import { ChildNode, Node, makeComment, makePgn, parseComment } from "chessops/pgn";
import { makeSquare, parseSquare } from "chessops/util";
import { shownFrom, stepsOf } from "./rules.js";

/** @typedef {import("chessops/pgn").PgnNodeData} PgnData */

export class Place {
  /** @type {Place[]} The main continuation first. */
  children = [];
  /** @type {Shape[]} */
  shapes = [];
  comment = "";
  /** @type {string[] | undefined} Those that stand before its move, at the start of a variation. */
  earlierComments;
  /** @type {Partial<import("chessops/pgn").Comment>} A clock time, a score or any other command that came with it, kept to be written out again. */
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

  /**
   * Add another tree's lines, words and arrows. False if it starts from another position.
   * @param {Place} other
   */
  absorb(other) {
    if (other.shown.fen !== this.shown.fen) return false;
    if (other.comment.includes(this.comment)) this.comment = other.comment;
    else if (!this.comment.includes(other.comment)) this.comment = `${other.comment}\n${this.comment}`;
    const isNew = (/** @type {Shape} */ { orig, dest }) => !this.shapes.some((own) => own.orig === orig && own.dest === dest);
    this.shapes = [...this.shapes, ...other.shapes.filter(isNew)];
    if (!this.glyphs.length) this.glyphs = other.glyphs;
    this.earlierComments ??= other.earlierComments;
    for (const child of other.children) this.add(child.step).absorb(child);
    return true;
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
 * The lines as the server gives them, so that they can be kept in the tab and opened again.
 * @param {Place} start
 * @param {Record<string, string>} headers
 * @returns {BoardTree}
 */
export function toTree(start, headers = {}) {
  const pending = [{ place: start, parent: -1 }];
  const nodes = [];
  for (const { place, parent } of pending) {
    pending.push(...place.children.map((child) => ({ place: child, parent: nodes.length })));
    nodes.push({ parent, uci: place.shown.uci ?? "", words: place.comment, commands: commandsOf(place), before: place.earlierComments ?? [], nags: place.glyphs });
  }
  return { fen: start.shown.fen, headers, nodes };
}

/**
 * Add a tree's lines, comments and arrows to `start`.
 * @param {BoardTree} tree
 */
export function openTree({ fen, headers, nodes }, start = new Place(shownFrom(fen))) {
  /** @type {Place[]} */
  const places = [];
  for (const { parent, uci, words, commands, before, nags } of nodes) {
    const place = parent < 0 ? start : places[parent].addLine(stepsOf(places[parent].shown.fen, [uci]));
    const { shapes, ...others } = parseComment(commands);
    const drawn = shapes.map(({ color, from, to }) => ({ brush: color, orig: makeSquare(from), ...(to !== from && { dest: makeSquare(to) }) }));
    places.push(Object.assign(place, { comment: words, commands: others, shapes: drawn, earlierComments: before.length ? before : undefined, glyphs: nags }));
  }
  return { start, headers: { ...headers } };
}

/** @param {Place} place */
function commandsOf({ shapes, commands }) {
  const drawn = shapes.map(({ brush, orig, dest }) => ({ color: brush, from: parseSquare(orig), to: parseSquare(dest ?? orig) }));
  return makeComment({ ...commands, text: commands.text || undefined, shapes: /** @type {any} */ (drawn) });
}

/** @param {Place} place */
function commentsOf(place) {
  const whole = `${place.comment.replaceAll("{", "(").replaceAll("}", ")")} ${commandsOf(place)}`.trim();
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
