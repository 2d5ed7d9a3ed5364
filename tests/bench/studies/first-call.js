// Prints the milliseconds of the import, of the first call, and of both.

const start = performance.now();
const { take } = await import("../../../js/index.js");
const imported = performance.now();
take(Float32Array.of(1, 2, 3), [2, 0]);
const end = performance.now();
console.log(JSON.stringify([imported - start, end - imported, end - start]));
