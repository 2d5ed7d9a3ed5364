// Logs what `using` has freed and closed, once a compiler has turned it into ES2022.
import { memoryUsage, take, upload } from "ndgather";
import { type FileTable, openTable } from "ndgather/files";

async function use() {
  const held = () => memoryUsage().residentBytes > 0;
  let table: FileTable, inside;
  {
    using x = upload(Float32Array.of(10, 20, 30));
    using file = await openTable("table.npy");
    table = file;
    const results = [take(x, [2, 0]), await file.embedding([2, 0])];
    inside = { values: results.map(({ data }) => [...data]), held: held() };
  }
  const lookup = await table.embedding([0]).catch(({ message }) => message.split(" ").at(-1));
  return { inside, held: held(), lookup };
}

console.log(JSON.stringify(await use().catch(String)));
