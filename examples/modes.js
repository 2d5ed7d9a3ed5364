// Prints one lookup under every index mode.
import { IndexError, take } from "ndgather";

const letters = ["a", "b", "c", "d", "e"];
const indices = [-7, -1, 2, 7];

console.log(`take(${JSON.stringify(letters)}, ${JSON.stringify(indices)}, { mode })\n`);
for (const mode of /** @type {const} */ (["raise", "wrap", "clip", "fill", "reflect", "fast"])) {
  try {
    const result = take(letters, indices, { mode, fillValue: "·" }).data.join(" ");
    console.log(
      mode.padEnd(8),
      mode === "fast" ? `${result}  (-7 and 7 may read any letter)` : result,
    );
  } catch (error) {
    if (!(error instanceof IndexError)) throw error;
    console.log(mode.padEnd(8), String(error));
  }
}
