// <chess-board fen flipped arrows marks stars last check>: Chessground, with keyboard moves and a promotion menu.
// It knows no rules: `offer` is given the legal moves.
import { Chessground } from "@lichess-org/chessground";
import { add } from "./page.js";

/** @typedef {import("@lichess-org/chessground/types").Key} Key */

const FILES = "abcdefgh";
const ROLES = ["king", "queen", "rook", "bishop", "knight", "pawn"];
/** @type {Record<string, number[]>} */
const CURSOR_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, string>} */
const BRUSHES = { played: "red", better: "green", threat: "yellow", engine: "paleBlue" };

const words = (/** @type {string | null} */ text) => (text ?? "").split(" ").filter(Boolean);
const squaresOf = (/** @type {string | null} */ text) => /** @type {Key[]} */ (text?.match(/[a-h][1-8]/g) ?? []);

/** @param {{color: string, role: string}} piece */
function describe({ color, role }) {
  const names = document.body.dataset[color === "white" ? "whitePieces" : "blackPieces"] ?? "";
  return names.split(",")[ROLES.indexOf(role)]?.trim();
}

export class ChessBoard extends HTMLElement {
  /** @type {Step[]} */
  legal = [];
  /** @type {((shapes: Shape[]) => void) | null} Set where drawings are kept. */
  onDraw = null;
  /** @type {Shape[]} */
  #shapes = [];
  /** @type {(step: Step) => void} */
  #onMove = () => {};
  /** @type {import("@lichess-org/chessground/api").Api | undefined} */
  #api;
  /** @type {Key | null} */
  #cursor = null;
  #wrap = Object.assign(document.createElement("div"), { role: "img" });
  #speech = Object.assign(document.createElement("span"), { className: "visually-hidden", ariaLive: "polite" });

  constructor() {
    super();
    this.addEventListener("keydown", (event) => this.#key(event));
    this.addEventListener("blur", () => this.#moveCursor(null));
    // Chessground remembers where it is, and text above it may have grown since.
    this.addEventListener("pointerdown", () => this.#api?.state.dom.bounds.clear(), { capture: true });
  }

  connectedCallback() {
    this.replaceChildren(this.#wrap, this.#speech);
    this.#start(this.hasAttribute("tabindex"));
  }

  disconnectedCallback() {
    this.#api?.destroy();
  }

  get #ground() {
    return /** @type {import("@lichess-org/chessground/api").Api} */ (this.#api);
  }

  /**
   * @param {Shown & {arrows?: string, marks?: string, shapes?: Shape[]}} position
   * @param {{animate?: boolean}} options
   */
  show({ fen, uci, check, arrows, marks, shapes = [] }, { animate = false } = {}) {
    for (const [name, value] of Object.entries({ fen, last: uci, check, arrows, marks })) {
      this.setAttribute(name, value ?? "");
    }
    this.#draw(animate && !matchMedia("(prefers-reduced-motion: reduce)").matches);
    this.#shapes = shapes;
    this.#ground.setShapes(/** @type {any} */ ([...shapes]));
    this.offer([]);
  }

  /**
   * Change the arrows, marks and stars, and nothing else. Stars stay when another position is shown.
   * @param {{arrows?: string, marks?: string, stars?: string}} pointers
   */
  point(pointers) {
    for (const [name, value] of Object.entries(pointers)) this.setAttribute(name, value);
    this.#drawPointers();
  }

  /**
   * Let the player make one of `legal`; `onMove` gets the one they made.
   * @param {Step[]} legal
   * @param {(step: Step) => void} onMove
   */
  offer(legal, onMove = () => {}) {
    this.legal = legal;
    this.#onMove = onMove;
    this.querySelector(".promotion")?.remove();
    if (legal.length && !this.hasAttribute("tabindex")) {
      this.tabIndex = 0;
      const { shapes } = this.#ground.state.drawable;
      this.#start(true);
      this.#ground.setShapes(shapes);
    }
    /** @type {Map<Key, Key[]>} */
    const dests = new Map();
    for (const [from, to] of legal.map((step) => squaresOf(step.uci))) dests.set(from, [...(dests.get(from) ?? []), to]);
    const color = this.#ground.state.pieces.get([...dests.keys()][0])?.color;
    this.#ground.cancelMove();
    this.#ground.set({ turnColor: color, movable: { color, dests } });
    this.toggleAttribute("playable", legal.length > 0);
  }

  /** @param {Step} step one of those on offer */
  play(step) {
    const onMove = this.#onMove;
    this.show(step);
    onMove(step);
  }

  /** The move that is set for the player's next turn, as two squares. */
  get premove() {
    return this.#ground.state.premovable.current?.join("");
  }

  /** @param {"white" | "black" | null} color whose next move may be set while the other side thinks */
  allowPremove(color) {
    if (!color) this.#ground.cancelPremove();
    else if (!this.hasAttribute("tabindex")) {
      this.tabIndex = 0;
      this.#start(true);
    }
    this.#ground.set({ premovable: { enabled: Boolean(color) } });
    if (color) this.#ground.set({ turnColor: color === "white" ? "black" : "white", movable: { color } });
  }

  flip() {
    this.toggleAttribute("flipped");
    this.#ground.toggleOrientation();
  }

  /** @param {boolean} interactive A picture takes no events, so that a touch on it scrolls the page. */
  #start(interactive) {
    this.#api?.destroy();
    this.#api = Chessground(this.#wrap, {
      viewOnly: !interactive,
      orientation: this.hasAttribute("flipped") ? "black" : "white",
      disableContextMenu: interactive,
      movable: { free: false, color: undefined, events: { after: (from, to) => this.#moved(from + to) } },
      premovable: { enabled: false },
      drawable: { enabled: interactive, eraseOnMovablePieceClick: false, onChange: (shapes) => this.#drawn(shapes) },
    });
    this.#draw(false);
  }

  /** @param {Shape[]} shapes Chessground also empties them at a plain click, which must not cost kept drawings. */
  #drawn(shapes) {
    if (!this.onDraw) return;
    if (this.#ground.state.drawable.current) this.onDraw((this.#shapes = [...shapes]));
    else this.#ground.setShapes(/** @type {any} */ ([...this.#shapes]));
  }

  /** @param {boolean} animate */
  #draw(animate) {
    const lastMove = squaresOf(this.getAttribute("last"));
    const animation = { enabled: animate, duration: 160 };
    this.#ground.set({ fen: this.getAttribute("fen") ?? "", lastMove: lastMove.length ? lastMove : undefined, animation });
    const { pieces } = this.#ground.state;
    this.#ground.set({ check: pieces.get(squaresOf(this.getAttribute("check"))[0])?.color ?? false });
    this.#wrap.ariaLabel = [...pieces].map(([square, piece]) => `${describe(piece)} ${square}`).join(", ");
    this.#drawPointers();
  }

  #drawPointers() {
    const arrows = words(this.getAttribute("arrows")).map((arrow) => {
      const [kind, uci] = arrow.split(":");
      const [orig, dest] = squaresOf(uci);
      return { orig, dest, brush: BRUSHES[kind] };
    });
    const marks = [...new Set(squaresOf(this.getAttribute("marks")))].map((orig) => ({ orig, brush: "red" }));
    this.#ground.setAutoShapes([...marks, ...arrows]);
    this.#highlight();
  }

  #highlight() {
    const custom = new Map(squaresOf(this.getAttribute("stars")).map((square) => [square, "star"]));
    if (this.#cursor) custom.set(this.#cursor, `${custom.get(this.#cursor) ?? ""} cursor`.trim());
    this.#ground.set({ highlight: { custom } });
  }

  /** @param {string} squares */
  #moved(squares) {
    const moves = this.legal.filter((step) => step.uci.startsWith(squares));
    if (moves.length === 1) return this.play(moves[0]);
    this.#draw(false);
    this.offer(this.legal, this.#onMove);
    if (moves.length) this.#askPromotion(moves);
  }

  /** @param {Step[]} moves */
  #askPromotion(moves) {
    const color = moves[0].uci[3] === "8" ? "white" : "black";
    const menu = add(this, "div", { className: "promotion" });
    const buttons = [..."qrbn"].map((letter, place) => {
      const button = add(menu, "button", { type: "button" });
      add(button, "img", { src: `/board/${color[0]}${letter}.svg`, alt: describe({ color, role: ROLES[place + 1] }) });
      button.addEventListener("click", () => {
        this.focus({ preventScroll: true });
        this.play(/** @type {Step} */ (moves.find((step) => step.uci.endsWith(letter))));
      });
      return button;
    });
    menu.addEventListener("pointerdown", (event) => event.target === menu && menu.remove());
    menu.addEventListener("keydown", (event) => event.key === "Escape" && menu.remove());
    buttons[0].focus({ preventScroll: true });
  }

  /**
   * Enter starts the cursor and Escape ends it. Until then the arrow keys are the page's.
   * @param {KeyboardEvent} event
   */
  #key(event) {
    const [cursor, way] = [this.#cursor, CURSOR_KEYS[event.key]];
    const chooses = event.key === "Enter" || event.key === " ";
    if (event.target !== this || !this.legal.length || !(chooses || (cursor && (way || event.key === "Escape")))) return;
    event.preventDefault();
    event.stopPropagation();
    const sign = this.hasAttribute("flipped") ? -1 : 1;
    if (!cursor) this.#moveCursor(sign > 0 ? "e2" : "d7");
    else if (chooses) this.#ground.selectSquare(cursor);
    else if (!way) this.#moveCursor(null);
    else {
      const next = `${FILES[FILES.indexOf(cursor[0]) + sign * way[0]]}${Number(cursor[1]) + sign * way[1]}`;
      if (/^[a-h][1-8]$/.test(next)) this.#moveCursor(/** @type {Key} */ (next));
    }
  }

  /** @param {Key | null} square */
  #moveCursor(square) {
    this.#cursor = square;
    const piece = square && this.#ground.state.pieces.get(square);
    this.#speech.textContent = square && `${square} ${piece ? describe(piece) : ""}`;
    this.#highlight();
  }
}

customElements.define("chess-board", ChessBoard);
