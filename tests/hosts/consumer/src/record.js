// Keeps a page's first log or failure, for a driver that cannot listen to the console.
console.log = (text) => (globalThis.outcome ??= { text });
addEventListener(
  "error",
  ({ message, target }) => (globalThis.outcome ??= { error: message ?? `${target.src} failed` }),
  { capture: true },
);
