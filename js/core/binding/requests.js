// Serves a job's requests: the copies that only the host can make.
import { NDG_COPY_BYTES, NDG_SCATTER_RUNS } from "../../generated/boundary.js";
import { bufferOf, byteLengthOf, byteOffsetOf, newArray } from "../tensor/arrays.js";
import { STRING } from "../tensor/dtypes.js";
import { gatherRuns, gatherStrings, scatterRuns } from "./host-moves.js";

/**
 * @import { PlaceReader, RequestReader } from "../../generated/boundary.js"
 * @import { Numbers, ResultLayout } from "../tensor/arrays.js"
 * @import { Message } from "./message.js"
 */

/** A job's result. An array is made for it when one is first needed. */
export class Result {
  /**
   * @param {ResultLayout} layout
   * @param {Numbers | null} array
   */
  constructor(layout, array) {
    this.layout = layout;
    this.array = array;
  }

  get data() {
    return (this.array ??= newArray(this.layout));
  }
}

/**
 * The buffer that a place lies in, with its offset there and the bytes that follow it.
 * @type {(place: PlaceReader, message: Message, result: Result) => { buffer: ArrayBuffer, at: number, rest?: number }}
 */
function locate({ memory, tensor, offset }, message, result) {
  if (memory) return { buffer: message.arena.buffer, at: memory + offset, rest: undefined };
  const data = tensor ? message.viewAt(tensor).data : result.data;
  const rest = byteLengthOf(data) - offset;
  return { buffer: bufferOf(data), at: byteOffsetOf(data) + offset, rest };
}

/** @type {(request: RequestReader, message: Message, result: Result) => void} */
function copyBytes({ from, to, bytes }, message, result) {
  const { arrayType, length, dtype } = result.layout;
  if (!result.array && !to.memory && !to.tensor && bytes === length * (1 << dtype.shift)) {
    result.array = message.arena.copyOut(arrayType, from.memory + from.offset, length);
    return;
  }
  const source = locate(from, message, result);
  const target = locate(to, message, result);
  const copied = new Uint8Array(source.buffer, source.at, bytes);
  if (to.memory) message.arena.bytes.set(copied, target.at);
  else new Uint8Array(target.buffer, target.at, bytes).set(copied);
}

/**
 * Serves the job's current request.
 * @param {number} status
 * @param {Message} message The one that described the job.
 * @param {Result} result
 * @param {string} fillText
 */
export function serve(status, message, result, fillText) {
  const { buffer, report } = message.arena;
  const { request } = report;
  if (status === NDG_COPY_BYTES) return copyBytes(request, message, result);
  const { from, to, bytes, runs, fill } = request;
  const offsets = new (request.wide ? Float64Array : Int32Array)(buffer, request.offsets, runs);
  if (result.layout.dtype === STRING) {
    const [target, source] = /** @type {any[]} */ ([result.data, message.viewAt(from.tensor).data]);
    return gatherStrings(target, to.offset, source, offsets, bytes, fillText);
  }
  const source = locate(from, message, result);
  const target = locate(to, message, result);
  const reader = new DataView(source.buffer, source.at, source.rest);
  if (status === NDG_SCATTER_RUNS)
    return scatterRuns(new DataView(target.buffer, target.at, target.rest), reader, offsets, bytes);
  const writer = new DataView(target.buffer, target.at, runs * bytes);
  gatherRuns(writer, reader, offsets, bytes, fill ? new Uint8Array(buffer, fill, 16) : null);
}
