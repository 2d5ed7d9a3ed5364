import { test } from "node:test";
import fc from "fast-check";
import * as ndgather from "ndgather";
import { GEOMETRIES, check, indexStyle, makeIndices, rule } from "../support/arbitraries.js";
import { testMethodsTaken } from "../support/methods.js";
import * as reference from "../support/reference.js";
import { circumstances, trial } from "../support/trial.js";

for (const [name, geometry] of Object.entries(GEOMETRIES)) {
  test(`${name} matches the reference over dtypes, strides, modes and routes`, () => {
    const property = fc.property(
      geometry,
      rule,
      indexStyle,
      circumstances,
      (call, modes, style, how) => {
        const options = { ...call.options, ...modes };
        const indices = makeIndices(call.indexShape, call.lengthAt, style, modes);
        trial(call.shape, reference[name](call.shape, indices, options), how, (x, store) => {
          const stored = store(indices.typed);
          return (more) => ndgather[name](x, stored, { ...options, ...more });
        });
      },
    );
    check(property, 1200);
  });
}

testMethodsTaken(/^(host_copy|route_in_place|kernel_blocks)/);
