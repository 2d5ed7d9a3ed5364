// The module hook that sources.js registers. Node runs it on a thread of its own.
const JOINED = new URL("../../js/generated/core.js", import.meta.url).href;
const SOURCES = new URL("../../js/core/index.js", import.meta.url).href;

export async function resolve(specifier, context, nextResolve) {
  const resolved = await nextResolve(specifier, context);
  return resolved.url === JOINED ? { ...resolved, url: SOURCES } : resolved;
}
