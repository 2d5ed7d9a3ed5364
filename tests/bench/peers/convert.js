// For peers that lack a dtype. Indices are converted once, outside the timing. Data and results
// are converted inside it, since the caller holds and wants bytes.

export const toInt32 = (data) => Int32Array.from(data, Number);

export const toInt64 = (data) => BigInt64Array.from(data, BigInt);

export const widenBytes = ({ data, dtype }) => (dtype === "uint8" ? new Int32Array(data) : data);

export const narrowBytes = (data, { dtype }) => (dtype === "uint8" ? new Uint8Array(data) : data);
