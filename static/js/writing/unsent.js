// Writing that the site hasn't taken yet, kept in this browser. Each tab has a slot of its own.

export function unsentFor(piece) {
  const prefix = `legion-unsent:${piece}:`;
  const own = prefix + Date.now() + Math.random();
  // Storage may be full or forbidden, and the editor must work all the same.
  const attempt = (use) => {
    try {
      return use();
    } catch {
      return undefined;
    }
  };
  return {
    keep: (draft) => attempt(() => (localStorage.setItem(own, JSON.stringify(draft)), true)),
    forget: (key = own) => attempt(() => localStorage.removeItem(key)),
    /** From other tabs and earlier visits, the latest first. */
    leftOver: () =>
      (attempt(() => Object.keys(localStorage)) ?? [])
        .filter((key) => key.startsWith(prefix) && key !== own)
        .sort()
        .reverse()
        .map((key) => ({ key, ...attempt(() => JSON.parse(localStorage.getItem(key))) }))
        .filter(({ text, title }) => typeof text === "string" && typeof title === "string"),
  };
}
