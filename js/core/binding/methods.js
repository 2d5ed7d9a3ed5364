// Which routes and kernels have run, so that tests can fail if one never does.

/** Follows the bits of the module's own methods. */
export const HOST_COPY = 2 ** 30;

let seen = 0;

/** @param {number} methods Bits, as a job reports them. */
export const noteMethods = (methods) => void (seen |= methods);

export const noteHostCopy = () => noteMethods(HOST_COPY);

/** The bits of those that have run since this was last called. */
export function takeMethods() {
  const methods = seen;
  seen = 0;
  return methods;
}
