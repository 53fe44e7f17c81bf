// Behaviour that any page may ask for in its markup.
import "./board.js";
import { keepForms } from "./drafts.js";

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
keepForms();
