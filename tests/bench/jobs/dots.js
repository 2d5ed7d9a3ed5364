// What the careful programs share for int8 rows.

export const wordsOf = ({ buffer, byteOffset, byteLength }) =>
  new Int32Array(buffer, byteOffset, byteLength / 4);

const dotOfWord = (word, q0, q1, q2, q3) =>
  ((word << 24) >> 24) * q0 +
  ((word << 16) >> 24) * q1 +
  (((word << 8) >> 24) * q2 + (word >> 24) * q3);

/** Four rows share each load of the query, and four int8 come in one load of a word. */
export function dotFourRows(words, rows, query, sums) {
  const length = query.length >> 2;
  const [a, b, c, d] = [rows[0] * length, rows[1] * length, rows[2] * length, rows[3] * length];
  let sumA = 0;
  let sumB = 0;
  let sumC = 0;
  let sumD = 0;
  for (let i = 0, j = 0; i < length; i++, j += 4) {
    const q0 = query[j];
    const q1 = query[j + 1];
    const q2 = query[j + 2];
    const q3 = query[j + 3];
    sumA += dotOfWord(words[a + i], q0, q1, q2, q3);
    sumB += dotOfWord(words[b + i], q0, q1, q2, q3);
    sumC += dotOfWord(words[c + i], q0, q1, q2, q3);
    sumD += dotOfWord(words[d + i], q0, q1, q2, q3);
  }
  sums[0] = sumA;
  sums[1] = sumB;
  sums[2] = sumC;
  sums[3] = sumD;
}
