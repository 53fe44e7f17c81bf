// Showing moves one after another, and the stars that they leave.

const STEP_MILLISECONDS = 800;
let playing = 0;

export const stopShowing = () => clearTimeout(playing);

/**
 * @param {string} stars squares, separated by spaces
 * @param {Shown} step
 */
export const starsAfter = (stars, { uci }) => stars.split(" ").filter((star) => star !== uci?.slice(2, 4)).join(" ");

/**
 * Shows the first position at once, and each of the others after a pause. Passes are left out.
 * @param {import("./board.js").ChessBoard} board
 * @param {(Shown & {arrows?: string})[]} positions
 * @param {{arrows?: string, marks?: string}} pointers for the last of them
 */
export function showInTurn(board, [position, ...others], pointers = {}, animate = true) {
  stopShowing();
  const rest = others.filter(({ uci }) => uci !== "0000");
  board.show({ ...position, ...(!rest.length && pointers) }, { animate });
  board.point({ stars: starsAfter(board.getAttribute("stars") ?? "", position) });
  if (rest.length) playing = setTimeout(() => showInTurn(board, rest, pointers), STEP_MILLISECONDS);
}
