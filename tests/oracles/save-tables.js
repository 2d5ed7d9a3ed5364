// Saves a small table of each kind in tests/fixtures/saved/<format>/. A file that is there stays as
// it is, since it stands for those that users have.
import fs from "node:fs";
import { saveTable } from "ndgather/files";
import { sampleTables } from "../support/tables.js";

for (const [name, table] of Object.entries(sampleTables())) {
  const bytes = Buffer.from(await saveTable(table).arrayBuffer());
  const [, format] = /"ndgather.format":"(\d+)"/.exec(bytes.toString("latin1"));
  const file = new URL(`../fixtures/saved/${format}/${name}.safetensors`, import.meta.url);
  fs.mkdirSync(new URL(".", file), { recursive: true });
  if (!fs.existsSync(file)) fs.writeFileSync(file, bytes);
}
