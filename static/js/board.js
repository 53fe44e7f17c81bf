// <chess-board fen flipped arrows marks last check>: draws a position, and takes a move by mouse, touch or
// keyboard. It knows no rules: `offer` is given the legal moves.
import { draw } from "./svg.js";

const SIZE = 100;
const FILES = "abcdefgh";
const NAMES = `${document.body.dataset.whitePieces},${document.body.dataset.blackPieces}`.split(",");
const CURSOR_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const isWhite = (piece) => piece === piece.toUpperCase();
const picture = (piece) => `/board/${isWhite(piece) ? "w" : "b"}${piece.toLowerCase()}.svg`;
const describe = (piece) => NAMES["KQRBNPkqrbnp".indexOf(piece)].trim();
const words = (text) => (text ?? "").split(" ").filter(Boolean);

function piecesOf(fen) {
  const pieces = new Map();
  fen.split(" ")[0].split("/").forEach((rank, row) => {
    [...rank.replace(/\d/g, (count) => ".".repeat(count))].forEach((piece, file) => {
      if (piece !== ".") pieces.set(FILES[file] + (8 - row), piece);
    });
  });
  return pieces;
}

class ChessBoard extends HTMLElement {
  #svg;
  #speech;
  #pieces = new Map();
  #images = new Map();
  #legal = [];
  #onMove;
  #chosen = null;
  #cursor = null;
  #drag = null;

  connectedCallback() {
    this.replaceChildren();
    this.#svg = draw(this, "svg", { viewBox: "0 0 800 800", role: "img" });
    this.#speech = this.appendChild(document.createElement("span"));
    this.#speech.className = "visually-hidden";
    this.#speech.ariaLive = "polite";
    this.#svg.addEventListener("pointerdown", (event) => this.#press(event));
    this.#svg.addEventListener("pointermove", (event) => this.#slide(event));
    this.#svg.addEventListener("pointerup", (event) => this.#release(event));
    this.#svg.addEventListener("pointercancel", () => { this.#drag = null; this.#render(); });
    this.addEventListener("keydown", (event) => this.#key(event));
    this.#render();
  }

  /** Show a position. `uci` is the move that led to it. */
  show({ fen, uci, check, arrows, marks }, { animate = false } = {}) {
    for (const [name, value] of Object.entries({ fen, last: uci, check, arrows, marks })) {
      this.setAttribute(name, value ?? "");
    }
    this.offer([]);
    if (animate && uci && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const [from, to] = [this.#corner(uci.slice(0, 2)), this.#corner(uci.slice(2, 4))];
      const start = `translate(${from.x - to.x}px, ${from.y - to.y}px)`;
      this.#images.get(uci.slice(2, 4))?.animate({ transform: [start, "none"] }, 160);
    }
  }

  /** Let the player make one of `legal`; `onMove` gets the one they made. */
  offer(legal, onMove) {
    this.#legal = legal;
    this.#onMove = onMove;
    this.#chosen = this.#drag = null;
    this.toggleAttribute("playable", legal.length > 0);
    if (legal.length) this.tabIndex = 0;
    this.querySelector(".promotion")?.remove();
    this.#render();
  }

  /** Make a move written as SAN or UCI. False if there is no such move. */
  type(text) {
    const bare = (move) => move.replace(/[\s+#=x!?-]/g, "").replaceAll("0", "O");
    const typed = bare(text);
    const exact = this.#legal.filter((step) => bare(step.san) === typed || step.uci === typed);
    const loose = this.#legal.filter((step) => bare(step.san).toLowerCase() === typed.toLowerCase());
    const found = exact.length ? exact : loose;
    if (found.length === 1) this.#play(found[0]);
    return found.length === 1;
  }

  flip() {
    this.toggleAttribute("flipped");
    this.#render();
  }

  #corner(square) {
    const [file, row] = [FILES.indexOf(square[0]), 8 - square[1]];
    const flipped = this.hasAttribute("flipped");
    return { x: (flipped ? 7 - file : file) * SIZE, y: (flipped ? 7 - row : row) * SIZE };
  }

  #squareAt({ x, y }) {
    const [column, row] = [Math.floor(x / SIZE), Math.floor(y / SIZE)];
    if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return null;
    return this.hasAttribute("flipped") ? FILES[7 - column] + (row + 1) : FILES[column] + (8 - row);
  }

  #point(event) {
    const box = this.#svg.getBoundingClientRect();
    return { x: ((event.clientX - box.left) / box.width) * 800, y: ((event.clientY - box.top) / box.height) * 800 };
  }

  #movesFrom(square) {
    return this.#legal.filter((step) => step.uci.startsWith(square));
  }

  #press(event) {
    const square = this.#squareAt(this.#point(event));
    if (!this.#legal.length || !square || event.button) return;
    const again = this.#chosen === square;
    this.#cursor = null;
    this.#choose(square);
    if (this.#chosen === square) {
      this.#drag = { again };
      this.#svg.setPointerCapture(event.pointerId);
    }
  }

  #slide(event) {
    if (!this.#drag) return;
    const { x, y } = this.#point(event);
    const image = this.#images.get(this.#chosen);
    image.setAttribute("x", x - SIZE / 2);
    image.setAttribute("y", y - SIZE / 2);
    this.#svg.append(image);
  }

  #release(event) {
    if (!this.#drag) return;
    const [square, { again }] = [this.#squareAt(this.#point(event)), this.#drag];
    this.#drag = null;
    if (square !== this.#chosen && this.#tryMove(square)) return;
    if (square !== this.#chosen || again) this.#chosen = null;
    this.#render();
  }

  #key(event) {
    if (!this.#legal.length || event.target !== this) return;
    const step = CURSOR_KEYS[event.key];
    if (!step && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    if (!this.#cursor) {
      this.#cursor = this.#squareAt({ x: 4 * SIZE, y: 6 * SIZE });
    } else if (step) {
      const { x, y } = this.#corner(this.#cursor);
      this.#cursor = this.#squareAt({ x: x + step[0] * SIZE, y: y + step[1] * SIZE }) ?? this.#cursor;
    } else {
      this.#choose(this.#cursor);
    }
    const piece = this.#pieces.get(this.#cursor);
    this.#speech.textContent = `${this.#cursor} ${piece ? describe(piece) : ""}`;
    this.#render();
  }

  #choose(square) {
    if (this.#chosen && this.#tryMove(square)) return;
    this.#chosen = this.#movesFrom(square).length ? square : null;
    this.#render();
  }

  #tryMove(square) {
    const moves = this.#movesFrom(this.#chosen + square);
    if (moves.length > 1) this.#askPromotion(moves);
    else if (moves.length) this.#play(moves[0]);
    return moves.length > 0;
  }

  #askPromotion(moves) {
    const white = isWhite(this.#pieces.get(this.#chosen));
    this.#chosen = null;
    this.#render();
    const menu = this.appendChild(document.createElement("div"));
    menu.className = "promotion";
    for (const letter of "qrbn") {
      const button = menu.appendChild(document.createElement("button"));
      const image = button.appendChild(new Image());
      const piece = white ? letter.toUpperCase() : letter;
      Object.assign(image, { src: picture(piece), alt: describe(piece) });
      button.type = "button";
      button.addEventListener("click", () => {
        this.focus({ preventScroll: true });
        this.#play(moves.find((step) => step.uci.endsWith(letter)));
      });
    }
    // The press that opened the menu must not also close it, or take its focus away.
    menu.addEventListener("pointerdown", (event) => event.target === menu && menu.remove());
    menu.addEventListener("keydown", (event) => event.key === "Escape" && menu.remove());
    setTimeout(() => menu.firstChild.focus({ preventScroll: true }));
  }

  #play(step) {
    const onMove = this.#onMove;
    this.show(step);
    onMove(step);
  }

  #render() {
    const svg = this.#svg;
    const tint = (square, name) => draw(svg, "rect", { ...this.#corner(square), width: SIZE, height: SIZE, class: name });
    const ring = (square, r, name) => {
      const { x, y } = this.#corner(square);
      draw(svg, "circle", { cx: x + SIZE / 2, cy: y + SIZE / 2, r, class: name });
    };
    svg.replaceChildren();
    this.#pieces = piecesOf(this.getAttribute("fen"));
    svg.ariaLabel = [...this.#pieces].map(([square, piece]) => `${describe(piece)} ${square}`).join(", ");
    this.#renderSquares();
    for (const square of this.getAttribute("last")?.match(/[a-h][1-8]/g) ?? []) tint(square, "last");
    for (const square of words(this.getAttribute("check"))) ring(square, 46, "check");
    if (this.#chosen) tint(this.#chosen, "chosen");
    for (const square of new Set(words(this.getAttribute("marks")))) ring(square, 46, "mark");
    this.#images.clear();
    for (const [square, piece] of this.#pieces) {
      this.#images.set(square, draw(svg, "image", { ...this.#corner(square), width: SIZE, height: SIZE, href: picture(piece) }));
    }
    if (this.#chosen) for (const step of this.#movesFrom(this.#chosen)) ring(step.uci.slice(2, 4), 16, "target");
    for (const arrow of words(this.getAttribute("arrows"))) this.#renderArrow(...arrow.split(":"));
    if (this.#cursor && this.#legal.length) tint(this.#cursor, "cursor");
  }

  #renderSquares() {
    draw(this.#svg, "rect", { width: 800, height: 800, class: "light" });
    let dark = "";
    for (let place = 0; place < 64; place++) {
      const [column, row] = [place % 8, Math.floor(place / 8)];
      if ((column + row) % 2) dark += `M${column * SIZE} ${row * SIZE}h${SIZE}v${SIZE}h-${SIZE}z`;
    }
    draw(this.#svg, "path", { d: dark, class: "dark" });
    for (let offset = 0; offset < 800; offset += SIZE) {
      draw(this.#svg, "text", { x: 4, y: offset + 20 }).textContent = this.#squareAt({ x: 0, y: offset })[1];
      draw(this.#svg, "text", { x: offset + 85, y: 794 }).textContent = this.#squareAt({ x: offset, y: 700 })[0];
    }
  }

  #renderArrow(kind, uci) {
    const [from, to] = [this.#corner(uci.slice(0, 2)), this.#corner(uci.slice(2, 4))];
    const tip = Math.hypot(to.x - from.x, to.y - from.y) - 8;
    // Two arrows on one line, as when each side could take the other's piece, pass side by side.
    const aside = this.getAttribute("arrows").includes(uci.slice(2, 4) + uci.slice(0, 2)) ? 18 : 0;
    const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    draw(this.#svg, "path", {
      d: `M22 -8H${tip - 38}V-24L${tip} 0L${tip - 38} 24V8H22z`,
      transform: `translate(${from.x + SIZE / 2} ${from.y + SIZE / 2}) rotate(${degrees}) translate(0 ${aside})`,
      class: `arrow ${kind}`,
    });
  }
}

customElements.define("chess-board", ChessBoard);

/** Wire a form with one text field to a board, for players who would sooner type their move. */
export function acceptTyping(form, board) {
  const field = form.querySelector("input");
  field.addEventListener("input", () => field.setCustomValidity(""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (board.type(field.value)) return form.reset();
    field.setCustomValidity(form.dataset.illegal);
    field.reportValidity();
  });
}
