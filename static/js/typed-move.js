// Moves as people type them: Nf3, g1f3, 10...Re8+, Rf8-e8, 0-0.
import { filled } from "./page.js";

const MOVE = /^([KQRBNP])?([a-h])?([1-8])?[-x:×]?([a-h][1-8])=?([QRBN])?$/;
const FIGURINES = "♔♕♖♗♘♚♛♜♝♞";

/**
 * The legal moves that the text could mean: none, one, or several if it is ambiguous.
 * @param {string} text
 * @param {Step[]} legal
 */
export function meanings(text, legal) {
  const bare = text
    .replace(/^\s*\d+\s*[.…]+/, "")
    .replace(/\s|e\.p\.|[+#!?]/g, "")
    .replace(/[♔-♞]/g, (sign) => "KQRBN"[FIGURINES.indexOf(sign) % 5] ?? "")
    .replace(/[–—]/g, "-");
  if (/^[o0](-?[o0]){1,2}$/i.test(bare)) {
    const castling = bare.replaceAll("-", "").length === 2 ? "O-O" : "O-O-O";
    return legal.filter((step) => step.san.replace(/[+#]/, "") === castling);
  }
  // A b is a file first, as in bxc3, and a bishop only if no pawn fits. A B is the other way round.
  const rest = bare.slice(1).toLowerCase().replace(/(?<=[18]=?)[qrbn]$/, (letter) => letter.toUpperCase());
  const [first = ""] = bare;
  const spellings = [first, first.toUpperCase(), first.toLowerCase()].map((letter) => fitting(letter + rest, legal));
  return spellings.find((moves) => moves.length) ?? [];
}

/**
 * @param {string} text
 * @param {Step[]} legal
 */
function fitting(text, legal) {
  const [, piece, file, rank, to, promotion] = MOVE.exec(text) ?? [];
  return legal.filter(({ uci, san }) => {
    const moved = san.startsWith("O") ? "K" : (/^[KQRBN]/.exec(san)?.[0] ?? "P");
    const anyPiece = !piece && file && rank;
    const straightOn = piece || file || text.includes("x") || uci[0] === uci[2];
    const place = uci.slice(2, 4) === to && (file ?? uci[0]) === uci[0] && (rank ?? uci[1]) === uci[1];
    return place && straightOn && (anyPiece || moved === (piece ?? "P")) && (!promotion || uci[4] === promotion.toLowerCase());
  });
}

/**
 * Wire a form with one text field to a board.
 * @param {HTMLFormElement} form
 * @param {{legal: Step[], play: (step: Step) => void}} board
 */
export function acceptTyping(form, board) {
  const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  field.addEventListener("input", () => field.setCustomValidity(""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const moves = meanings(field.value, board.legal);
    if (moves.length === 1) {
      form.reset();
      return board.play(moves[0]);
    }
    const choices = moves.map((step) => step.san).join(", ");
    field.setCustomValidity(filled(form.dataset[moves.length ? "ambiguous" : "illegal"], { choices }));
    field.reportValidity();
  });
}
