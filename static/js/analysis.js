// The analysis board: a tree of moves that the player walks and adds to, with the engine and our verdicts.
import { enginePanel } from "./engine-panel.js";
import { drawMoves } from "./move-list.js";
import { all, filled, messageOf, onAction, one, say } from "./page.js";
import { labelOf, legalSteps, suitsEngine } from "./rules.js";
import { tryMoves } from "./server.js";
import { playSound, soundSwitch } from "./sound.js";
import { toPgn, toTree } from "./tree.js";
import { acceptTyping } from "./typed-move.js";

/** @typedef {import("./tree.js").Place} Place */

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last", f: "flip" };
const WHEEL_STEP = 40;

export class Analysis {
  /** @type {import("./board.js").ChessBoard} */
  board = one("#study chess-board");
  /** @type {Set<Place>} */
  mistakes = new Set();
  /** While the player thinks first, no engine line and no reason is shown. */
  thinking = false;
  /** @type {(place: Place) => {arrows?: string, marks?: string}} Called on arriving; gives what to point at. */
  onArrive = () => ({});
  onChange = () => {};
  onFlip = () => {};
  /** Asked before a key, the wheel or a button steps through the moves. */
  mayStep = () => true;
  /** @type {(place: Place, verdict: Verdict) => void} */
  onVerdict = () => {};
  /** @type {WeakMap<Place, Verdict | string>} A string while it is awaited, or if it could not be had. */
  #verdicts = new WeakMap();
  #words = one("#analysis").dataset;
  #showEngine = enginePanel((steps) => this.#add(steps));

  /**
   * @param {Place} start
   * @param {Record<string, string>} headers
   */
  constructor(start, headers) {
    this.start = this.at = start;
    this.headers = headers;
    this.board.onDraw = (shapes) => {
      this.at.shapes = shapes;
      this.onChange();
    };
    acceptTyping(one("#typed-move"), this.board);
    soundSwitch(one("#sound-on"));
    this.#listen();
  }

  get pgn() {
    return toPgn(this.start, this.headers);
  }

  get tree() {
    return toTree(this.start, this.headers);
  }

  /** @param {Place} place */
  go(place) {
    const forward = place.parent === this.at;
    this.at = place;
    this.board.show({ ...place.shown, shapes: place.shapes, ...this.onArrive(place) }, { animate: forward });
    this.board.offer(legalSteps(place.shown.fen), (step) => this.#play(step));
    if (forward) playSound(place.step);
    drawMoves(one("#moves"), this.start, { current: place, mistakes: this.mistakes, onPick: (picked) => this.go(picked) });
    one("[data-do=promote]").disabled = !place.branch;
    one("[data-do=remove]").disabled = place.played || !place.parent;
    this.#showEngine(this.thinking ? null : place.shown);
    this.#showVerdict();
  }

  flip() {
    this.board.flip();
    for (const part of all("#study .at-board")) part.classList.toggle("turned");
    this.onFlip();
  }

  /** @param {Step[]} steps */
  #add(steps) {
    this.go(this.at.addLine(steps));
    this.onChange();
  }

  /** @param {Step} step */
  async #play(step) {
    if (!suitsEngine(this.at.shown.fen)) return this.#add([step]);
    const [before, place] = [this.at, this.at.add(step)];
    this.#verdicts.set(place, this.#words.waiting);
    this.#add([step]);
    try {
      const verdict = await tryMoves(before.shown.fen, [step.uci], Number(this.#words.rating));
      this.#verdicts.set(place, verdict);
      this.onVerdict(place, verdict);
      if (verdict.reply && this.at === place && one("#opponent").value !== "none") {
        this.#verdicts.set(place.add(verdict.reply), verdict);
        this.#add([verdict.reply]);
      }
    } catch (error) {
      this.#verdicts.set(place, messageOf(error));
    }
    this.#showVerdict();
  }

  #showVerdict() {
    const verdict = this.#verdicts.get(this.at) ?? "";
    if (typeof verdict === "string") return say(one("#verdict"), verdict);
    const { parent } = this.at;
    const move = labelOf((parent && this.#verdicts.get(parent) === verdict ? parent : this.at).step, true);
    const grade = verdict.good ? "good" : verdict.mistake ? "wrong" : "close";
    const share = verdict.share ?? 0;
    const percent = share < 0.005 ? this.#words.rarely : `${Math.min(99, Math.round(100 * share))}%`;
    const reason = this.thinking ? this.#words.again : verdict.explanation;
    const sentences = [this.#words[grade], reason, filled(this.#words.share, { percent, move })];
    say(one("#verdict"), sentences.join(" "), grade);
  }

  /** @param {string} text */
  async #copy(text) {
    const box = one("#copied");
    Object.assign(box, { value: text, hidden: false }).select();
    // A club's own network has no HTTPS and so no clipboard: there the selected text is the copy.
    const done = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    one("#copy-status").textContent = done ? this.#words.copied : this.#words.selected;
    box.hidden = Boolean(done);
  }

  #export() {
    const href = URL.createObjectURL(new Blob([this.pgn], { type: "application/x-chess-pgn" }));
    Object.assign(document.createElement("a"), { href, download: "elocoach-analysis.pgn" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10_000);
  }

  #listen() {
    const edit = (/** @type {Place} */ place) => {
      this.go(place);
      this.onChange();
    };
    const step = (/** @type {Place | null} */ place) => place && this.mayStep() && this.go(place);
    /** @type {Record<string, () => unknown>} */
    const actions = {
      first: () => step(this.start),
      back: () => step(this.at.parent),
      forward: () => step(this.at.children[0]),
      last: () => step(this.at.end),
      flip: () => this.flip(),
      promote: () => {
        this.at.promote();
        edit(this.at);
      },
      remove: () => edit(this.at.remove()),
      copyFen: () => this.#copy(this.at.shown.fen),
      copyPgn: () => this.#copy(this.pgn),
      export: () => this.#export(),
    };
    onAction(actions);
    document.addEventListener("keydown", (event) => {
      const typing = /** @type {Element} */ (event.target).matches("input:not([type=checkbox]), textarea, select, .promotion *");
      if (!KEYS[event.key] || typing || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      actions[KEYS[event.key]]();
    });
    let turned = 0;
    const onWheel = (/** @type {WheelEvent} */ event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      turned += event.deltaMode ? Math.sign(event.deltaY) * WHEEL_STEP : event.deltaY;
      if (Math.abs(turned) < WHEEL_STEP) return;
      actions[turned > 0 ? "forward" : "back"]();
      turned = 0;
    };
    this.board.addEventListener("wheel", onWheel, { passive: false });
  }
}
