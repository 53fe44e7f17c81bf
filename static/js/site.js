// Behaviour that any page may ask for in its markup.
import "./board.js";
import { keepForms } from "./drafts.js";
import { leaveNothingBehind } from "./signing-out.js";

const DOUBLE_CLICK_MILLISECONDS = 500;

document.addEventListener("change", (event) => {
  const { form } = /** @type {HTMLInputElement} */ (event.target);
  if (form?.matches("[data-submit-on-change]")) form.requestSubmit();
});
document.addEventListener("click", (event) => {
  if (/** @type {Element} */ (event.target).closest("[data-print]")) print();
});
document.addEventListener("submit", (event) => {
  const question = (event.submitter?.dataset.confirm ?? /** @type {HTMLElement} */ (event.target).dataset.confirm);
  if (question && !confirm(question)) event.preventDefault();
});
// A form that stays on the page after it has been answered is free to be sent again.
document.addEventListener("htmx:afterRequest", (event) => {
  const { successful, elt } = /** @type {CustomEvent} */ (event).detail;
  const key = successful && elt.closest("form")?.elements.once;
  if (key) setTimeout(() => (key.value = crypto.getRandomValues(new Uint32Array(4)).join("-")), DOUBLE_CLICK_MILLISECONDS);
});
leaveNothingBehind();
keepForms();
