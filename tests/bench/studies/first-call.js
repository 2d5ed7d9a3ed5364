// Prints the milliseconds of the import, of the first call, and of both:
//   node first-call.js URL-OF-INDEX.JS

// The host copies a take of a few elements itself; this many have the module compiled and started.
const indices = new Int32Array(1000);

const start = performance.now();
const { take } = await import(process.argv[2]);
const imported = performance.now();
take(Float32Array.of(1, 2, 3), indices);
const end = performance.now();
console.log(JSON.stringify([imported - start, end - imported, end - start]));
