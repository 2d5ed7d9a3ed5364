// Removes duplicates from the rows that a call needs, so that each is read once.

/** Up to this many rows for each id, a list with an entry for every row beats a sort. */
const DENSE_ROWS_PER_ID = 4;

/**
 * @param {Int32Array} ascending
 * @param {number} row One of them.
 */
function positionOf(ascending, row) {
  let [low, high] = [0, ascending.length - 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] < row) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The distinct rows, ascending, and the place of each given row among them; -1 stays -1. It keeps
 * to typed arrays, since a Set holds only 2^24 entries.
 * @param {Int32Array} rows
 * @param {number} rowCount
 */
export function distinctRows(rows, rowCount) {
  const isDense = rowCount <= rows.length * DENSE_ROWS_PER_ID;
  const found = isDense ? new Int32Array(rowCount).fill(-1) : rows.slice().sort();
  if (isDense) for (const row of rows) if (row >= 0) found[row] = row;
  const placeOfRow = new Int32Array(isDense ? rowCount : 0);
  let count = 0;
  for (const row of found) {
    if (row < 0 || (count > 0 && row === found[count - 1])) continue;
    if (isDense) placeOfRow[row] = count;
    found[count++] = row;
  }
  const distinct = found.subarray(0, count);
  const places = rows.map((row) => {
    if (row < 0) return -1;
    return isDense ? placeOfRow[row] : positionOf(distinct, row);
  });
  return { distinct, places };
}
