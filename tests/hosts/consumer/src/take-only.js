import { take } from "ndgather";

console.log(JSON.stringify(take([10, 20, 30], [2, 0]).toArray()));
