// The win-chance graph of one game, with the player's clock over it.
import { draw } from "./svg.js";

/**
 * Returns a function that moves the marker.
 * @param {SVGElement} svg
 * @param {GameData} game
 * @param {(ply: number) => boolean} isOwnPly
 * @param {(ply: number) => void} onPick
 */
export function drawGraph(svg, game, isOwnPly, onPick) {
  const width = Math.max(game.steps.length, 1);
  const points = (/** @type {number[][]} */ pairs) => pairs.map(([ply, height]) => `${ply},${100 - height}`).join(" ");
  svg.setAttribute("viewBox", `0 -4 ${width} 108`);

  const chances = game.chances.flatMap((chance, ply) => (chance === null ? [] : [[ply, chance]]));
  if (chances.length) {
    const outline = [[chances[0][0], -4], ...chances, [chances[chances.length - 1][0], -4]];
    draw(svg, "polygon", { points: points(outline), class: "area" });
  }
  draw(svg, "line", { x1: 0, x2: width, y1: 50, y2: 50, class: "even" });
  draw(svg, "polyline", { points: points(chances), class: "chance" });

  const clocks = game.clocks.flatMap((left, index) => (isOwnPly(index + 1) && left !== null ? [[index + 1, left]] : []));
  const most = Math.max(1, ...clocks.map(([, left]) => left));
  draw(svg, "polyline", { points: points(clocks.map(([ply, left]) => [ply, (100 * left) / most])), class: "time" });

  for (const { ply } of game.moments) {
    const y = 100 - (game.chances[ply] ?? 50);
    draw(svg, "line", { x1: ply, x2: ply + 0.001, y1: y, y2: y, class: "mistake" });
  }
  svg.addEventListener("click", (event) => {
    const box = svg.getBoundingClientRect();
    onPick(Math.round(((event.clientX - box.left) / box.width) * width));
  });
  const marker = draw(svg, "line", { y1: -4, y2: 104, class: "now" });
  return (/** @type {number} */ ply) => ["x1", "x2"].forEach((end) => marker.setAttribute(end, String(ply)));
}
