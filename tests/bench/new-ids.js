// A model never looks up the same rows twice running, so they must not be timed from the cache.

import { inTurn, integers, seededRandom } from "./inputs.js";

const LISTS = 256;

/** Variants that overwrite their ids before each call: their own `ids`, or else the workload's. */
export function withNewIds(variants, { x, indices }) {
  return variants.map(({ run, ids = indices.data, ...rest }) => {
    const dtype = ids instanceof BigInt64Array ? "int64" : "int32";
    const [build, random] = [integers(dtype, indices.shape, x.shape[0]), seededRandom()];
    const next = inTurn(Array.from({ length: LISTS }, () => build(random).data));
    return { ...rest, run: () => (ids.set(next()), run()) };
  });
}
