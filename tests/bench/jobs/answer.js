/** A job's answer as one typed array, to be checked. The parts of an object or a list go end to end. */
export function flattenAnswer(answer) {
  if (ArrayBuffer.isView(answer)) return answer;
  if (typeof answer !== "object") return Float64Array.of(Number(answer));
  const whole = answer.caches ? { ...answer, caches: answer.caches.map(checksum) } : answer;
  const parts = Object.values(whole).map(flattenAnswer);
  const joined = new Float64Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) for (const value of part) joined[at++] = Number(value);
  return joined;
}

/** Stands for a cache, which is large and mostly unchanged. It depends on where each value is. */
const checksum = ({ data }) => data.reduce((sum, bits, at) => sum + bits * (at + 1), 0);
