// What is half done in this tab, kept across a reload. Signing out clears it.
import { leaveUnasked, unsaved } from "./leaving.js";
import { offerChoices, one } from "./page.js";

const keyOf = (/** @type {string} */ name) => `draft ${document.body.dataset.user} ${location.pathname} ${name}`;

/**
 * @param {string} name
 * @returns {any} null if there is none
 */
export const draft = (name) => JSON.parse(sessionStorage.getItem(keyOf(name)) ?? "null");

/**
 * @param {string} name
 * @param {unknown} value null forgets it
 */
export function keepDraft(name, value) {
  if (value === null) sessionStorage.removeItem(keyOf(name));
  else sessionStorage.setItem(keyOf(name), JSON.stringify(value));
}

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
/** @type {{path: string, key?: string} | null} The last page, if it was left to come back, and the draft that it sent. */
const before = JSON.parse(sessionStorage.getItem("leaving") ?? "null");
const stayed = navigation?.type === "reload" || before?.path === location.pathname;
// The server shows that it has taken a form by redirecting, unless that is to an error or to signing in.
const taken = navigation?.redirectCount && document.body.dataset.user && !one("main > .notice.error[role=status]");
if (taken && before?.key) sessionStorage.removeItem(before.key);
sessionStorage.removeItem("leaving");

/** @param {string} [key] of the draft that is being sent */
function expectToReturn(key) {
  sessionStorage.setItem("leaving", JSON.stringify({ path: location.pathname, key }));
  leaveUnasked();
}

/** Load the page as the server has it. A reload would send a refused form again. */
export function openAfresh() {
  expectToReturn();
  location.assign(location.pathname + location.search);
}

/** Unsaved work. It comes back by itself after a reload. Once its page has been left, it is only offered. */
export class Draft {
  /** @type {any} What to put back on the page; null if nothing. */
  resumed = null;
  #name;
  #notice = Object.assign(document.createElement("p"), { hidden: true });

  /**
   * @param {string} name
   * @param {Element} place before which it says that it is a draft
   */
  constructor(name, place) {
    this.#name = name;
    place.before(this.#notice);
    const { work, abandoned } = draft(name) ?? {};
    if (work && stayed && !abandoned) {
      this.keep((this.resumed = work));
      this.announce();
    } else if (work) {
      keepDraft(name, { work, abandoned: true });
      const resume = () => {
        this.keep(work);
        openAfresh();
      };
      offerChoices(this.#notice, document.body.dataset.hasDraft, { resume, discard: () => this.forget() });
    }
  }

  /** @param {unknown} work */
  keep(work) {
    if (!unsaved.has(this.#name) && !this.#notice.hidden) this.announce();
    keepDraft(this.#name, { work });
    unsaved.add(this.#name);
  }

  announce() {
    offerChoices(this.#notice, document.body.dataset.isDraft, { discard: () => this.discard() });
  }

  forget() {
    keepDraft(this.#name, null);
    unsaved.delete(this.#name);
    this.#notice.hidden = true;
  }

  discard() {
    this.forget();
    openAfresh();
  }
}

/** Keeps each form[data-draft]'s fields until the server has taken them. */
export function keepForms() {
  for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll("form[data-draft]"))) {
    const name = form.dataset.draft ?? "";
    const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(":is(input, select, textarea)[name]")]).filter(
      (field) => !["csrfmiddlewaretoken", "once"].includes(field.name) && field.type !== "checkbox",
    );
    const typed = () => Object.fromEntries(fields.map((field) => [field.name, field.value]));
    // A form that was just refused comes back filled in, and with the version to send next.
    const refused = before?.key === keyOf(name) && !navigation?.redirectCount;
    const saved = refused ? "" : JSON.stringify(typed());
    const kept = new Draft(name, form);
    for (const field of fields) if (!refused || field.name !== "version") field.value = kept.resumed?.[field.name] ?? field.value;
    // After Back, the browser would fill in an abandoned draft by itself.
    form.autocomplete = "off";
    form.addEventListener("input", () => (JSON.stringify(typed()) === saved ? kept.forget() : kept.keep(typed())));
    form.addEventListener("submit", () => expectToReturn(keyOf(name)));
  }
}
