// Which routes and kernels the calls of a test file have taken. A test of one that is never taken
// could not fail.
import assert from "node:assert/strict";
import { test } from "node:test";
import { METHOD_NAMES } from "../../js/generated/boundary.js";
import { HOST_COPY, takeMethods } from "../../js/generated/core.js";

export { countBlocks } from "../../js/generated/core.js";

/** The names of those that ran since this was last called. */
function methodsTaken() {
  const bits = takeMethods();
  const names = METHOD_NAMES.filter((_, bit) => bits & (1 << bit));
  return bits & HOST_COPY ? [...names, "host_copy"] : names;
}

/** Those of one call. */
export const methodsOf = (call) => (methodsTaken(), call(), methodsTaken());

/** Adds a test, which must be its file's last, that each method whose name matches has run. */
export function testMethodsTaken(pattern) {
  test(`the tests above took every route and kernel of ${pattern}`, () => {
    const wanted = [...METHOD_NAMES, "host_copy"].filter((name) => pattern.test(name));
    const taken = methodsTaken();
    assert.ok(wanted.length > 0);
    assert.deepEqual(
      wanted.filter((name) => !taken.includes(name)),
      [],
    );
  });
}
