// The repertoire's tree: a move on the board or in the table fetches that position, and the address follows.
import "./board.js";
import { one } from "./page.js";
import { legalSteps } from "./rules.js";
import { acceptTyping } from "./typed-move.js";

const SCORING_MILLISECONDS = 2000;

let latest = 0;
let poll = 0;

/**
 * @param {string} address
 * @returns {Promise<Element | null>} null if the server did not answer with a tree
 */
async function fetchTree(address) {
  const reply = await fetch(address, { headers: { "HX-Request": "true" } }).catch(() => null);
  const page = new DOMParser().parseFromString((await reply?.text()) ?? "", "text/html");
  return page.querySelector("#tree");
}

/**
 * @param {string} address
 * @param {{remember?: boolean}} options
 */
async function go(address, { remember = true } = {}) {
  const request = ++latest;
  const typing = document.activeElement?.id === "typed";
  const tree = await fetchTree(address);
  if (request !== latest) return;
  if (!tree) return location.assign(address);
  if (remember) history.pushState(null, "", address);
  one("#tree").replaceWith(document.adoptNode(tree));
  wire();
  ((typing && one("#typed")) || one("#tree h3")).focus({ preventScroll: true });
  if (one("#tree").getBoundingClientRect().top < 0) one("#tree").scrollIntoView();
}

/** Only the table is redrawn, so that a piece in the hand or a half-typed move stays. */
async function fillInScores() {
  const request = latest;
  const tree = await fetchTree(location.href);
  const table = tree?.querySelector(".branches table");
  if (request !== latest || !table) return;
  one(".branches table").replaceWith(document.adoptNode(table));
  if (tree?.hasAttribute("data-scoring")) poll = window.setTimeout(fillInScores, SCORING_MILLISECONDS);
}

function wire() {
  const { colour, path, goesOn, scoring } = one("#tree").dataset;
  const board = one("#tree chess-board");
  clearTimeout(poll);
  if (scoring !== undefined) poll = window.setTimeout(fillInScores, SCORING_MILLISECONDS);
  if (goesOn === undefined) return;
  const play = (/** @type {Step} */ step) => go(`?colour=${colour}&moves=${[path, step.uci].filter(Boolean).join(",")}`);
  board.offer(legalSteps(board.getAttribute("fen")), play);
  acceptTyping(one("#typed-move"), board);
}

document.addEventListener("click", (event) => {
  const link = /** @type {HTMLAnchorElement | null} */ (/** @type {Element} */ (event.target).closest("a[data-tree]"));
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.href);
});
addEventListener("popstate", () => go(location.href, { remember: false }));
wire();
