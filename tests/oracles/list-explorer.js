// Prints what run_explorer.py is to run: the snippets, and each program that the page offers.
import { RECORDED, ROWS, keyOf } from "./explorer-rows.js";
import { RANDOM_SNIPPETS } from "./random-snippets.js";
import { SNIPPETS } from "./snippets.js";

const programs = ROWS.filter(({ framework }) => RECORDED.includes(framework)).map(
  ({ framework, program }) => ({ framework, text: program }),
);
const jobs = [...SNIPPETS, ...RANDOM_SNIPPETS, ...programs].map((job) => ({
  ...job,
  key: keyOf(job),
}));
const distinct = new Map(jobs.map((job) => [job.framework + job.key, job]));
console.log(JSON.stringify([...distinct.values()]));
