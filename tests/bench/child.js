// Measures one workload in a process of its own, so that no other shapes its JIT state or heap.

import * as library from "ndgather";
import { measureWorkload } from "./measure.js";
import { selectWorkloads } from "./workloads.js";

const { name, ...rivals } = JSON.parse(process.argv[2]);
const [workload] = selectWorkloads([name]);
const result = await measureWorkload(workload, library, rivals);
// A peer may leave handles open.
process.send(result, () => process.exit());
