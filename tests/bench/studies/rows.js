// Embedding rows as a model looks them up: from an uploaded table, by new ids at each call, into a
// tensor from `allocate`. It runs on any host.

import { allocate, embedding, upload } from "../../../js/index.js";
import { formatRatio, formatTime } from "../format.js";
import { floats, inTurn, integers, seededRandom } from "../inputs.js";
import { wideRows } from "../loops.js";
import { listPlacements } from "../placements.js";
import { timeInterleaved } from "../timing.js";

const [ROWS, IDS] = [30522, 512];
const random = seededRandom();
const lists = Array.from({ length: 256 }, () => integers("int32", [IDS], ROWS)(random).data);

async function rowFor(columns) {
  const x = floats([ROWS, columns])(random);
  const [table, out] = [upload(x), allocate([IDS, columns], "float32")];
  const loops = listPlacements({ x, wideRows: true }, out).map((placed) => {
    const next = inTurn(lists);
    return () => wideRows(placed.x.data, x.shape, next(), placed.out);
  });
  const next = inTurn(lists);
  const calls = [() => embedding(table, next(), { out }), ...loops];
  const timings = await timeInterleaved(calls.map((run) => ({ run })));
  const [ours, ...theirs] = timings.map(({ medianMs }) => medianMs);
  for (const tensor of [table, out]) tensor.dispose();
  return [`${columns}`, formatTime(ours), formatRatio(Math.min(...theirs) / ours)];
}

export async function run(isWanted) {
  const table = [["Columns", "Time", "Ratio to the loop"]];
  for (const columns of ["256", "384", "512", "768", "1024"].filter(isWanted ?? Boolean))
    table.push(await rowFor(Number(columns)));
  return table;
}
