// Reading the page that the server drew.

/**
 * An element that the template is known to hold.
 * @param {string} selector
 * @returns {any}
 */
export const one = (selector) => document.querySelector(selector);

/**
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
export const all = (selector) => Array.from(document.querySelectorAll(selector));

/** @param {string} id of a `json_script` block */
export const dataOf = (id) => JSON.parse(one(`#${id}`).textContent);

/**
 * A translated sentence from a data attribute, with its {fields} filled in.
 * @param {string | undefined} sentence
 * @param {Record<string, string | number>} fields
 */
export const filled = (sentence, fields) => (sentence ?? "").replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Node} parent
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 */
export function add(parent, name, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(name), properties));
}

/**
 * Run `actions[name]` when an element with data-do="name" is clicked.
 * @param {Record<string, (data: DOMStringMap) => unknown>} actions
 */
export function onAction(actions) {
  document.addEventListener("click", (event) => {
    const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("[data-do]"));
    if (button) actions[button.dataset.do ?? ""]?.(button.dataset);
  });
}

/**
 * Show a sentence in a tone, or with no sentence nothing.
 * @param {HTMLElement} notice
 * @param {string} text
 * @param {string} [grade] good, close or wrong
 */
export function say(notice, text, grade) {
  const tone = { good: "", close: "warning", wrong: "error" }[grade ?? ""] ?? "quiet";
  Object.assign(notice, { textContent: text, className: text ? `notice ${tone}` : "" });
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Show a warning with a button for each way on.
 * @param {HTMLElement} notice
 * @param {string | undefined} text
 * @param {Record<string, () => unknown>} choices by the name of the body's data attribute that holds the label
 */
export function offerChoices(notice, text, choices) {
  Object.assign(notice, { textContent: text, className: "notice warning row small", hidden: false });
  for (const [name, choose] of Object.entries(choices)) {
    add(notice, "button", { type: "button", className: "compact", textContent: document.body.dataset[name] }).addEventListener("click", choose);
  }
}
