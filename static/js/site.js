// Behaviour that any page may ask for in its markup.
import "./board.js";
import { keepForms } from "./drafts.js";
import { keepFresh } from "./refreshing.js";
import { leaveNothingBehind } from "./signing-out.js";

const SENDING_MILLISECONDS = 3000;

document.addEventListener("change", (event) => {
  const { form } = /** @type {HTMLInputElement} */ (event.target);
  if (form?.matches("[data-submit-on-change]")) form.requestSubmit();
});
document.addEventListener("click", (event) => {
  if (/** @type {Element} */ (event.target).closest("[data-print]")) print();
  const { tickAll } = /** @type {HTMLElement} */ (event.target).dataset;
  if (tickAll) for (const box of document.getElementsByName(tickAll)) Object.assign(box, { checked: true });
});
document.addEventListener("submit", (event) => {
  const question = (event.submitter?.dataset.confirm ?? /** @type {HTMLElement} */ (event.target).dataset.confirm);
  if (question && !confirm(question)) event.preventDefault();
});
// A second click would make the browser drop the first reply, and with it the cookie of a sign-in.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.dataset.sending) return event.preventDefault();
  form.dataset.sending = "yes";
  setTimeout(() => delete form.dataset.sending, SENDING_MILLISECONDS);
});
// An account with no time zone yet takes the browser's.
document.cookie = `time_zone=${encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone)}; path=/; samesite=lax`;
leaveNothingBehind();
keepForms();
keepFresh();
