// Merging a coach's changes that wait to be sent.

/**
 * A new chapter makes all that came before it pointless. New moves do so for arrows, and for a question.
 * @param {Record<string, unknown>} earlier
 * @param {Record<string, unknown>} later
 */
export function mergeChanges(earlier, later) {
  if ("chapter" in later) return later;
  if (!("moves" in later)) return { ...earlier, ...later };
  const lasting = ["chapter", "flipped", ...(earlier.mode === "handed" || earlier.mode === "follow" ? ["mode", "student"] : [])];
  return { ...Object.fromEntries(Object.entries(earlier).filter(([name]) => lasting.includes(name))), ...later };
}
