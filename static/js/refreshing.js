// Parts of a page with hx-trigger="changed from:body" ask for themselves again when their topic changes.
// That is the one in data-topic, or else the work of the user and of the player who is shown.
import { all } from "./page.js";
import { listen } from "./push.js";

const PAUSE_MILLISECONDS = 1500;

/** @type {Map<string, () => void>} */
const listening = new Map();
let stale = false;
let pausing = false;

function refresh() {
  // A reply that is on its way may be older than the change, so it is waited for.
  if (!stale || pausing || document.querySelector(".htmx-request")) return;
  [stale, pausing] = [false, true];
  document.body.dispatchEvent(new CustomEvent("changed"));
  setTimeout(() => {
    pausing = false;
    refresh();
  }, PAUSE_MILLISECONDS);
}

function changed() {
  stale = true;
  refresh();
}

function listenToWhatIsShown() {
  const { user, player } = document.body.dataset;
  const usual = [user, player].filter(Boolean).map((id) => `player:${id}`);
  const wanted = new Set(all('[hx-trigger^="changed"]').flatMap(({ dataset }) => dataset.topic ?? usual));
  for (const [topic, stop] of listening) if (!wanted.has(topic) && listening.delete(topic)) stop();
  for (const topic of wanted) if (!listening.has(topic)) listening.set(topic, listen(topic, { take: changed, catchUp: changed }));
}

/** A fold with an id stays as the user has set it when the part around it is replaced. */
function keepFolds() {
  const folds = all("details[id]").map((fold) => ({ id: fold.id, open: fold.hasAttribute("open") }));
  const restore = () => folds.forEach(({ id, open }) => document.getElementById(id)?.toggleAttribute("open", open));
  addEventListener("htmx:afterSwap", restore, { once: true });
}

export function keepFresh() {
  addEventListener("htmx:beforeSwap", (event) => {
    const { shouldSwap, target } = /** @type {CustomEvent} */ (event).detail;
    if (shouldSwap && target.matches("[data-topic]")) keepFolds();
  });
  addEventListener("htmx:afterSettle", listenToWhatIsShown);
  addEventListener("htmx:afterRequest", () => setTimeout(refresh, 100));
  listenToWhatIsShown();
}
