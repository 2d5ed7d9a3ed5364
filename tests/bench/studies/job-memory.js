// Prints the bytes by which one run of a job grows this process, less those of its answer:
//   node --expose-gc job-memory.js NAME SCALE
// That counts reused buffers, temporaries in JS and in the module, and the compiler's own memory.

import { setTimeout as pause } from "node:timers/promises";
import * as library from "../../../js/index.js";
import { PROGRAMS, withKeptResident } from "../jobs/library.js";
import { listJobs } from "../jobs/workloads.js";
import { withInputs } from "../workloads.js";

const [name, scale] = process.argv.slice(2);
const plain = withInputs(listJobs(Number(scale)).find((job) => job.name === name));
const workload = withKeptResident(library, plain);
// Neither starting the module nor the garbage from making the inputs is the job's doing.
library.allocate([1], "uint8").dispose();
globalThis.gc();
await pause(200);

const before = process.memoryUsage.rss();
const answer = PROGRAMS[plain.operation](library, workload)();
// A job with a second table uploads that itself.
const ownBytes = (answer.byteLength ?? 0) + (plain.fine?.data.byteLength ?? 0);
console.log(process.memoryUsage.rss() - before - ownBytes);
