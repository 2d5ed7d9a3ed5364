// Embedding rows as a model looks them up: from an uploaded table, by new ids at each call, into a
// tensor from `allocate`. It runs on any host.

import { allocate, embedding, upload } from "../../../js/index.js";
import { formatRatio, formatTime } from "../format.js";
import { floats, inTurn, integers, seededRandom } from "../inputs.js";
import { wideRows } from "../loops.js";
import { listPlacements } from "../placements.js";
import { timeInterleaved } from "../timing.js";

const IDS = 512;
// BERT's vocabulary. At 1,024 columns that has an arena to itself, and a smaller one does not.
const SHAPES = [...[256, 384, 512, 768, 1024].map((columns) => [30522, columns]), [25000, 1024]];
const random = seededRandom();

async function rowFor([rows, columns]) {
  const x = floats([rows, columns])(random);
  const lists = Array.from({ length: 256 }, () => integers("int32", [IDS], rows)(random).data);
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
  return [`${rows} × ${columns}`, formatTime(ours), formatRatio(Math.min(...theirs) / ours)];
}

export async function run(isWanted) {
  const table = [["Table", "Time", "Ratio to the loop"]];
  for (const shape of SHAPES) if (isWanted?.(`${shape}`) ?? true) table.push(await rowFor(shape));
  return table;
}
