// The values of real tensors, from the definitions of their formats.
import { ARRAY_CLASSES, noise, range, widthOf } from "./tensors.js";

export const REAL_DTYPES = Object.keys(ARRAY_CLASSES).filter((name) => !name.includes("complex"));

/** The value of a 16-bit float that has this many bits of fraction. */
function smallFloat(bits, fractionBits) {
  const [unit, top] = [2 ** fractionBits, 2 ** (15 - fractionBits) - 1];
  const [exponent, fraction] = [(bits >> fractionBits) & top, (bits % unit) / unit];
  const sign = bits >> 15 ? -1 : 1;
  if (exponent === top) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (Math.sign(exponent) + fraction) * 2 ** (Math.max(exponent, 1) - (top >> 1));
}

/** The numbers or bigints in a row-major tensor. */
export function valuesOf({ data, dtype }) {
  const fractionBits = { float16: 10, bfloat16: 7 }[dtype];
  return Array.from(data, (each) => (fractionBits ? smallFloat(each, fractionBits) : each));
}

/** A number that rounds as the value does. A bigint keeps a sticky bit, so it is rounded only once. */
export function unrounded(value) {
  if (typeof value !== "bigint") return value;
  if (value < 0n) return -unrounded(-value);
  const isExact = value < 2n ** 53n || value % 4096n === 0n;
  return Number(isExact ? value : (value & ~4095n) | 2048n);
}

/** The nearest float32. */
export const toFloat32 = (value) => Math.fround(unrounded(value));

/** The nearest value of a float16, ties to even. */
export function toFloat16(value) {
  const size = Math.abs(value);
  if (!(size < 65520)) return value * Infinity;
  const step = 2 ** (Math.max(Math.floor(Math.log2(size)), -14) - 10);
  const nearest = Math.round(size / step);
  const isOddTie = nearest - size / step === 0.5 && nearest % 2 === 1;
  return Math.sign(value) * (isOddTie ? nearest - 1 : nearest) * step;
}

const ODD_BITS = {
  float16: [0, 0x8000, 0x7c00, 0xfc00, 0x7e00, 0xfc01, 1, 0x8001],
  bfloat16: [0, 0x8000, 0x7f80, 0xff80, 0x7fc0, 0xff81, 1, 0x8001],
};
const ODD_FLOATS = [0, -0, Infinity, -Infinity, NaN, 1e-45, -5e-324, 1e300, -1e300, 2e300];

export const SPREADS = ["noise", "ties", "close", "odd"];

/**
 * A row-major real tensor: of random bits; of a few values; of values that differ only in their low
 * bytes; or of zeros, infinities and NaNs.
 */
export function reals(shape, dtype, spread, random) {
  const x = noise(shape, dtype, random);
  const { data } = x;
  if (dtype === "bool") return { ...x, data: data.map(() => random(2)) };
  const few = data.slice(0, 5);
  if (spread === "odd") {
    const odd = ODD_BITS[dtype] ?? (dtype.startsWith("float") ? ODD_FLOATS : [0, 0, 1, -1]);
    const pool = dtype.endsWith("int64") ? odd.map(BigInt) : odd;
    data.set(range(data.length, () => pool[random(pool.length)]));
  } else if (spread !== "noise") {
    data.set(range(data.length, () => few[random(few.length)]));
  }
  if (spread === "close") {
    const [bytes, width] = [new Uint8Array(data.buffer), widthOf(dtype)];
    for (let i = 0; i < bytes.length; i += width) bytes[i + random(width >> 1)] = random(256);
  }
  return x;
}
