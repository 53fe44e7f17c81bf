// What is half done in this tab, kept across a reload. Signing out clears it.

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

/** Keeps each form[data-draft]'s fields until the server has taken them, which it shows by redirecting. */
export function keepForms() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (navigation?.redirectCount) sessionStorage.removeItem(sessionStorage.getItem("sent") ?? "");
  sessionStorage.removeItem("sent");
  for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll("form[data-draft]"))) {
    const name = form.dataset.draft ?? "";
    const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(":is(input, select, textarea)[name]")]).filter(
      (field) => !["csrfmiddlewaretoken", "once"].includes(field.name) && field.type !== "checkbox",
    );
    const kept = draft(name) ?? {};
    for (const field of fields) field.value = kept[field.name] ?? field.value;
    form.addEventListener("input", () => keepDraft(name, Object.fromEntries(fields.map((field) => [field.name, field.value]))));
    form.addEventListener("submit", () => sessionStorage.setItem("sent", keyOf(name)));
  }
}
