// Leaving a page with unsaved work asks first.

const UNASKED_MILLISECONDS = 1000;

/** The names of the pieces of work on this page that the server does not have. */
export const unsaved = new Set();
let asks = true;

/** For a navigation that is about to start, and that comes back to this page with its drafts. */
export function leaveUnasked() {
  asks = false;
  setTimeout(() => (asks = true), UNASKED_MILLISECONDS);
}

// Signing out in another tab has emptied the page, and must not be held up.
addEventListener("beforeunload", (event) => asks && unsaved.size && document.querySelector("main") && event.preventDefault());
// A finished review reloads its game's page.
addEventListener("htmx:beforeOnLoad", (event) => /** @type {CustomEvent} */ (event).detail.xhr.getResponseHeader("HX-Refresh") && leaveUnasked());
