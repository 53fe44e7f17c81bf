// "Add to lesson", for coaches: a corner button on each picture of a position, and a plain one beside a playable board.
import { add, all, messageOf, one, say } from "./page.js";
import { ask } from "./server.js";

const dialog = one("#add-to-lesson");
const [form, chooser, status, button] = ["form", "select", "[role=status]", ".primary"].map((part) => dialog.querySelector(part));
/** @type {{fen: string, move: string, game: number | null}} */
let position;

function markBoards() {
  for (const board of all("main chess-board:not(:has(.to-lesson))")) {
    const { button: label } = dialog.dataset;
    add(board, "button", { type: "button", className: "to-lesson", textContent: "+", title: label, ariaLabel: label }).dataset.addToLesson = "";
  }
}

/** @param {HTMLElement} board */
async function open(board) {
  const link = board.closest("a")?.pathname ?? location.pathname;
  const game = Number(board.dataset.game ?? /^\/games\/(\d+)\//.exec(link)?.[1]) || null;
  const move = /better:(\w+)/.exec(board.getAttribute("arrows") ?? "")?.[1] ?? "";
  position = { fen: board.getAttribute("fen") ?? "", move, game };
  say(status, "");
  button.disabled = true;
  dialog.showModal();
  try {
    const { results } = await ask("/api/v1/lessons/?page_size=200");
    chooser.length = 1;
    for (const { id, title } of results) add(chooser, "option", { value: id, textContent: title });
    chooser.selectedIndex = Math.min(1, results.length);
    button.disabled = false;
  } catch (error) {
    say(status, messageOf(error), "wrong");
  }
}

async function addPosition() {
  button.disabled = true;
  try {
    if (!chooser.value) {
      const { id, title } = await ask("/api/v1/lessons/", { title: chooser.options[0].text });
      add(chooser, "option", { value: id, textContent: title, selected: true });
    }
    const { id } = await ask(`/api/v1/lessons/${chooser.value}/chapters/`, position);
    say(status, " ", "good");
    add(status, "a", { href: `/chapters/${id}/`, textContent: dialog.dataset.added });
  } catch (error) {
    say(status, messageOf(error), "wrong");
    button.disabled = false;
  }
}

form.addEventListener("submit", (/** @type {SubmitEvent} */ event) => {
  if (event.submitter !== button) return;
  event.preventDefault();
  addPosition();
});
document.addEventListener(
  "click",
  (event) => {
    const pressed = /** @type {Element} */ (event.target).closest("[data-add-to-lesson]");
    if (!pressed) return;
    // The board may stand inside a link or a label.
    event.preventDefault();
    event.stopPropagation();
    open(pressed.closest("chess-board") ?? one("main chess-board[tabindex]") ?? one("main chess-board"));
  },
  { capture: true },
);
await customElements.whenDefined("chess-board");
markBoards();
new MutationObserver(markBoards).observe(one("main"), { childList: true, subtree: true });
