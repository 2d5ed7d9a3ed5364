// Node 20 has no Float16Array, and a table is the fastest decoder that plain JS has.

function decode(bits) {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return fraction ? NaN : sign * Infinity;
  if (exponent === 0) return sign * fraction * 2 ** -24;
  return sign * (0x400 + fraction) * 2 ** (exponent - 25);
}

/** The value of every float16, indexed by its bits. */
export const FLOAT16_VALUES = Float32Array.from({ length: 2 ** 16 }, (_, bits) => decode(bits));
