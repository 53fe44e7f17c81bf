// The map of openings. The server has placed them; this draws, moves and searches it.
/* global htmx */
import { matches } from "./name-search.js";
import { draw } from "./svg.js";

const MARGIN = 24;
const DRAWN_LINKS = 3;
const MOST_ZOOM = 12;
const REACH = 18;
const LETTER_WIDTH = 6.2;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const spots = JSON.parse(document.getElementById("spots").textContent);
const map = document.getElementById("map");
const tools = document.getElementById("map-tools");
const mostGames = Math.max(1, ...spots.map((spot) => spot.games));
const view = { zoom: 1, x: 0.5, y: 0.5 };
let chosen = null;
let drag = null;

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const isShown = (spot) => !tools.colour.value || spot.white === (tools.colour.value === "white");
const neighbours = (spot, count) => spot.links.map((at) => spots[at]).filter(isShown).slice(0, count);
const span = () => [map.clientWidth, map.clientHeight].map((size) => (size - 2 * MARGIN) * view.zoom);

function place() {
  const [across, down] = span();
  const scale = Math.min(1, map.clientWidth / 600) * view.zoom ** 0.3;
  for (const spot of spots) {
    spot.x = map.clientWidth / 2 + (spot.place[0] - view.x) * across;
    spot.y = map.clientHeight / 2 + (spot.place[1] - view.y) * down;
    const size = spot.games ? 4.5 + 10 * Math.sqrt(spot.games / mostGames) : 2.2 + 5 * Math.sqrt(spot.players / spots[0].players);
    spot.radius = size * scale;
  }
}

function render() {
  place();
  map.replaceChildren();
  const shown = spots.filter(isShown);
  const near = chosen ? neighbours(chosen) : [];
  const lines = (spot, others) => others.map((other) => `M${spot.x} ${spot.y}L${other.x} ${other.y}`).join("");
  draw(map, "path", { class: "links", d: shown.map((spot) => lines(spot, neighbours(spot, DRAWN_LINKS))).join("") });
  if (chosen) draw(map, "path", { class: "links chosen", d: lines(chosen, near) });
  const byGames = shown.toSorted((one, other) => other.games - one.games);
  for (const spot of byGames.toReversed()) {
    const kind = spot.games ? `own ${spot.white ? "white" : "black"}` : "";
    const dot = draw(map, "circle", { cx: spot.x, cy: spot.y, r: spot.radius, class: `${kind} ${spot === chosen ? "chosen" : ""}` });
    draw(dot, "title").textContent = spot.name;
  }
  label(chosen ? [chosen, ...near] : byGames.slice(0, (map.clientWidth / 40) * view.zoom ** 2));
}

/** The first of two labels that would overlap wins. */
function label(wanted) {
  const taken = [];
  for (const spot of wanted) {
    if (spot.x < 0 || spot.x > map.clientWidth) continue;
    const text = spot.name.replace(/ (Defense|Opening|Game):/, ":").replace(/ Variation$/, "");
    const half = (text.length * LETTER_WIDTH) / 2;
    const box = { x: clamp(spot.x, half + 4, map.clientWidth - half - 4), y: spot.y - spot.radius - 4, half };
    if (taken.some((other) => Math.abs(other.x - box.x) < other.half + half + 6 && Math.abs(other.y - box.y) < 16)) continue;
    taken.push(box);
    draw(map, "text", { x: box.x, y: box.y }).textContent = text;
  }
}

function choose(spot) {
  chosen = spot;
  render();
  if (spot) htmx.ajax("GET", `${map.dataset.details}?${new URLSearchParams({ name: spot.name, spot: "" })}`, "#spot");
}

function move(right, down) {
  const [width, height] = span();
  view.x = clamp(view.x - right / width, 0, 1);
  view.y = clamp(view.y - down / height, 0, 1);
  render();
}

function zoom(factor) {
  view.zoom = clamp(view.zoom * factor, 1, MOST_ZOOM);
  if (view.zoom < 1.01) Object.assign(view, { zoom: 1, x: 0.5, y: 0.5 });
  else if (chosen) [view.x, view.y] = chosen.place;
  render();
}

function spotAt(event) {
  const box = map.getBoundingClientRect();
  const distance = (spot) => Math.hypot(box.left + spot.x - event.clientX, box.top + spot.y - event.clientY);
  const [nearest] = spots.filter(isShown).sort((one, other) => distance(one) - distance(other));
  return nearest && distance(nearest) < nearest.radius + REACH ? nearest : null;
}

function find(spot) {
  if (!spot) return;
  if (!isShown(spot)) tools.colour.value = "";
  if (view.zoom > 1) [view.x, view.y] = spot.place;
  choose(spot);
}

map.addEventListener("pointerdown", (event) => {
  drag = { x: event.clientX, y: event.clientY, travelled: 0 };
  map.setPointerCapture(event.pointerId);
});
map.addEventListener("pointermove", (event) => {
  if (!drag) return;
  const [right, down] = [event.clientX - drag.x, event.clientY - drag.y];
  drag = { x: event.clientX, y: event.clientY, travelled: drag.travelled + Math.hypot(right, down) };
  if (drag.travelled > 5) move(right, down);
});
map.addEventListener("pointerup", (event) => {
  if (drag?.travelled <= 5) choose(spotAt(event));
  drag = null;
});
map.addEventListener("pointercancel", () => (drag = null));
// A plain wheel scrolls the page; a pinch on a trackpad arrives with ctrlKey.
map.addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15);
});
map.addEventListener("keydown", (event) => {
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  move(...ARROWS[event.key].map((step) => 60 * step));
});
tools.addEventListener("click", (event) => event.target.dataset.zoom && zoom(Number(event.target.dataset.zoom)));
tools.colour.addEventListener("change", () => choose(chosen && isShown(chosen) ? chosen : null));
tools.search.addEventListener("input", () => {
  tools.search.setCustomValidity("");
  find(spots.find((spot) => spot.name === tools.search.value));
});
tools.addEventListener("submit", (event) => {
  event.preventDefault();
  const found = spots.find((spot) => matches(tools.search.value, spot.name));
  tools.search.setCustomValidity(found ? "" : tools.dataset.nothing);
  tools.search.reportValidity();
  find(found);
});

document.getElementById("spot-names").append(...spots.map((spot) => new Option(spot.name)));
new ResizeObserver(render).observe(map);
