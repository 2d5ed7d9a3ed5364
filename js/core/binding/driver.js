// The driver: describes an operation to an arena's job, then steps it to its end. None of the
// caller's code runs meanwhile, so no other call can come between the steps.
import {
  NDG_BAD_INDEX,
  NDG_MAX_RANK,
  NDG_OK,
  NDG_REPLACE,
  NDG_WRAPPING,
  ndgConvert,
  ndgCopy,
  ndgCount,
  ndgRoleOf,
  ndgStart,
  ndgStep,
  ndgWrite,
} from "../../generated/boundary.js";
import {
  arrayTypeFor,
  bufferOf,
  byteLengthOf,
  byteOffsetOf,
  copyInto,
  isShared,
  overlap,
} from "../tensor/arrays.js";
import { ELEMENT_TYPES, FLOAT64, INT32, INT64, IOTA, hasStorage } from "../tensor/dtypes.js";
import { restoringOnError, storeEntries } from "../arguments/entries.js";
import { checkFits, resultIn, targetIn } from "../arguments/out.js";
import { isRowMajor } from "../tensor/shapes.js";
import { View } from "../tensor/view.js";
import { list, notIntegerFault } from "../errors/phrases.js";
import { faultFor } from "../errors/statuses.js";
import { arenaFor, reserve } from "./arenas.js";
import { Message, SMALL_BYTES } from "./message.js";
import { noteMethods } from "./methods.js";
import { Result, serve } from "./requests.js";

/**
 * @import { Operation, ReportReader, RoleReader } from "../../generated/boundary.js"
 * @import { Numbers, ResultLayout } from "../tensor/arrays.js"
 * @import { Rule } from "../arguments/options.js"
 * @import { Out } from "../arguments/out.js"
 * @import { Wanted } from "../arguments/result.js"
 * @import { ElementType } from "../tensor/dtypes.js"
 * @import { Tensor } from "../tensor/tensor.js"
 * @import { Arena } from "./arena.js"
 */

/**
 * @typedef {object} Job An operation that has been described, and not yet started.
 * @property {Message} message
 * @property {View[]} views The data first.
 * @property {Rule | undefined} rule
 * @property {ResultLayout} layout
 *
 * @typedef {Parameters<typeof ndgWrite.tensorsOf>[0]} Write
 *
 * What the result is to be, where that is not a new tensor of the operation's own dtype. With
 * `write`, the operation is turned round, and has none. `collect` reads what else the job has left in
 * its arena.
 * @typedef {Partial<Pick<Wanted, "out" | "dtype" | "arrayType">>
 *   & { write?: Write, collect?: (arena: Arena) => void }} Form
 *
 * @typedef {(operation: Operation<any>, args: any, form: Form) => Tensor<any> | undefined} Hook
 */

const REPLACING = { reduction: NDG_REPLACE, arithmetic: NDG_WRAPPING, includesSelf: true };

/** @param {ReportReader} report */
function shapeIn(report) {
  /** @type {number[]} */
  const shape = new Array(Math.min(report.rank, NDG_MAX_RANK));
  for (let axis = 0; axis < shape.length; axis++) shape[axis] = report.shape(axis);
  return shape;
}

/** @type {(status: number, job: Omit<Job, "layout">) => Error} */
function failure(status, { message, views, rule }) {
  const { report } = message.arena;
  const { culprit } = report;
  const facts = [report.facts(0), report.facts(1)];
  const refused = message.viewAt(culprit.tensor);
  const shape = shapeIn(report);
  return faultFor(status, { views, facts, culprit, report, refused, rule, shape });
}

/**
 * Indices of float64 as integers. A fraction is refused before anything is written.
 * @param {View} view
 */
function asIntegers(view) {
  const x = view.distinct();
  /** @param {ElementType} dtype */
  const convertedTo = (dtype) =>
    view.movedTo(execute(ndgCopy, { x }, { dtype }).data, dtype).but({ role: "numbers" });
  try {
    return convertedTo(INT32);
  } catch {
    const numbers = copyOf(x);
    const i = numbers.findIndex((number) => !Number.isSafeInteger(number));
    if (i < 0) return convertedTo(INT64);
    const which = view.listStarts ? view.label + list(view.asGiven([i])) : `entry ${i}`;
    throw notIntegerFault(numbers[i], view.label, which);
  }
}

/**
 * Has an operation checked and lowered.
 * @template Args
 * @param {Operation<Args>} operation
 * @param {Args} args
 * @param {Form} form
 * @param {Arena} [arena] By default, the one that holds most of its bytes.
 * @param {Message["copies"]} [copies] Those that have been made for it before.
 * @returns {Job}
 */
export function describe(operation, args, form, arena, copies = null) {
  const { out, write } = form;
  const views = operation.tensorsOf(args).filter((view) => view !== null);
  if (write?.values) views.push(write.values);
  for (const view of views) {
    view.checkAlive();
    if (view.role === "indices" && view.dtype === FLOAT64 && !copies?.has(view))
      (copies ??= new Map()).set(view, asIntegers(view));
  }
  arena ??= arenaFor(out ? [...views, out.view] : views);
  const message = new Message(arena);
  message.copies = copies;
  if (write) message.target = views[0];
  const { rule } = /** @type {{ rule?: Rule }} */ (args);
  const { report } = arena;
  let status = operation.describe(message, args);
  if (status === NDG_OK && form.dtype && hasStorage(form.dtype) && form.dtype.code !== report.dtype)
    status = ndgConvert.describe(message, { dtype: form.dtype.code });
  if (status === NDG_OK && write) status = ndgWrite.describe(message, write);
  if (status !== NDG_OK) throw failure(status, { message, views, rule });

  const dtype = ELEMENT_TYPES[report.dtype];
  const arrayType =
    (dtype === form.dtype && form.arrayType) ||
    (dtype === views[0]?.dtype ? views[0].arrayType : arrayTypeFor(dtype));
  const layout = { dtype, arrayType, shape: shapeIn(report), length: report.count * dtype.parts };
  return { message, views, rule, layout };
}

/**
 * Whether an input must be copied before its job starts.
 * @type {(view: View, message: Message) => boolean}
 */
function needsCopy(view, { arena, target }) {
  if (view === target || !hasStorage(view.dtype)) return false;
  const picks = view.role !== "data";
  // A write judges its indices before it uses them, so nothing may change them in between.
  const mayChange = target && !view.isCopy;
  if (mayChange && overlap(view.data, target.data)) return true;
  if (mayChange && picks && isShared(bufferOf(view.data))) return true;
  // Indices and masks that the host holds are fetched a span at a time, gaps and all.
  if (!picks || view.strides === null || byteLengthOf(view.data) <= SMALL_BYTES) return false;
  return !arena.addressOf(view) && !isRowMajor(view.distinct());
}

/**
 * `describe`, for a job that is about to start. Nothing is copied for one that is refused.
 * @type {typeof describe}
 */
function prepare(operation, args, form) {
  const job = describe(operation, args, form);
  const { message } = job;
  if (form.out) checkFits(form.out, job.layout);
  const unsafe = job.views.filter((view) => !message.copies?.has(view) && needsCopy(view, message));
  if (unsafe.length === 0) return job;
  const copies = message.copies ?? new Map();
  for (const view of unsafe) copies.set(view, snapshot(view));
  return describe(operation, args, form, message.arena, copies);
}

/**
 * Starts a job, and serves its requests until it ends.
 * @param {Job} job
 * @param {Result} result
 * @param {number} out The result's address, if it lies in the job's arena; else 0.
 * @param {number} extra
 */
function drive(job, result, out, extra) {
  const { message } = job;
  const { request } = message.arena.report;
  ndgStart(message, { out, extra });
  for (let status = ndgStep(message); status !== NDG_OK; status = ndgStep(message)) {
    if (status >= NDG_BAD_INDEX) throw failure(status, job);
    serve(status, message, result, job.rule?.fillText ?? "");
    if (request.last) break;
  }
  noteMethods(message.arena.report.methods);
  return result;
}

/**
 * Writes a result to an `out` of strings or with gaps, and returns the array that stands for it.
 * @type {(out: Out, data: any, layout: ResultLayout) => any}
 */
function spreadInto({ view, strings }, data, { shape, arrayType, dtype }) {
  if (strings) {
    const positions = copyOf(view.but({ dtype: IOTA }));
    restoringOnError([strings], () => storeEntries(strings, data, view.label, positions));
    return strings.length === data.length && isRowMajor(view) ? strings : data;
  }
  const values = new View(data, arrayType, dtype, shape, "");
  const exact = isShared(bufferOf(view.data));
  run(ndgCopy, { x: view }, { write: { ...REPLACING, values, exact } });
  return data;
}

/** @type {(job: Job, out: Out | null, extra: number) => Numbers} */
function produce(job, out, extra) {
  const { layout, views } = job;
  if (!out) return drive(job, new Result(layout, null), 0, extra).data;
  const { strings, view } = out;
  if (strings || !isRowMajor(view)) return spreadInto(out, produce(job, null, extra), layout);
  const target = targetIn(out, layout);
  if (views.some((input) => overlap(input.data, target))) {
    const temporary = new Result({ ...layout, arrayType: view.arrayType }, null);
    copyInto(target, drive(job, temporary, 0, extra).data);
    return target;
  }
  const address = job.message.arena.addressOf(view) && byteOffsetOf(target);
  return drive(job, new Result(layout, target), address, extra).data;
}

/**
 * The memory that an arena's job asks for besides its workspace, if any.
 * @param {Arena} arena
 */
function borrowExtra(arena) {
  const { extraBytes: bytes, extraIsOptional } = arena.report;
  if (bytes === 0) return null;
  try {
    return reserve(bytes, false, "a temporary", arena);
  } catch (error) {
    if (extraIsOptional) return null;
    throw error;
  }
}

/**
 * `run`, without the hook.
 * @type {typeof run}
 */
export function execute(operation, args, form = {}) {
  const { out = null } = form;
  let job = prepare(operation, args, form);
  const { arena } = job.message;
  const extra = borrowExtra(arena);
  try {
    if (extra && extra.arena !== arena)
      job = describe(operation, args, form, extra.arena, job.message.copies);
    const scratch = extra?.address ?? 0;
    const data = form.write
      ? drive(job, new Result(job.layout, null), 0, scratch).array
      : produce(job, out, scratch);
    form.collect?.(job.message.arena);
    return resultIn(out, data, job.layout);
  } finally {
    extra?.release();
  }
}

/** @type {Hook | null} */
let hook = null;

/**
 * Runs an operation whose arguments have all been read.
 * @template Args
 * @param {Operation<Args>} operation
 * @param {NoInfer<Args>} args
 * @param {Form} [form]
 * @returns {Tensor<any>}
 */
export const run = (operation, args, form = {}) =>
  hook?.(operation, args, form) ?? execute(operation, args, form);

/**
 * Runs `body`, and offers each operation that it runs to a hook first, which may answer for it.
 * @template T
 * @param {Hook} given
 * @param {() => T} body
 */
export function withHook(given, body) {
  const outer = hook;
  hook = given;
  try {
    return body();
  } finally {
    hook = outer;
  }
}

/**
 * A view's elements in row-major order, in its own dtype even if they are indices.
 * @type {(x: View, out?: Out | null) => Numbers}
 */
export const copyOf = (x, out) => run(ndgCopy, { x: x.but({ role: "data" }) }, { out }).data;

/**
 * A view of the same elements, in storage of its own.
 * @param {View} view
 */
export const snapshot = (view) => view.movedTo(copyOf(view.distinct()));

/**
 * Runs an operation whose answer is a count.
 * @type {<Args>(operation: Operation<Args>, args: NoInfer<Args>) => number}
 */
export function countBy(operation, args) {
  hook?.(operation, args, {});
  const job = prepare(operation, args, {});
  drive(job, new Result(job.layout, null), 0, 0);
  return job.message.arena.report.count;
}

/**
 * How many entries of a mask are not zero.
 * @param {View} mask
 */
export const countTrue = (mask) => countBy(ndgCount, { mask });

/**
 * The role of a gather's data, then that of each of its operands.
 * @param {Job} job
 */
export function rolesIn({ message, layout }) {
  const roles = [];
  for (let role; (role = ndgRoleOf(message, { operand: roles.length - 1 }));) {
    const { tupleAxis, component, axis, axes } = role;
    const walks = layout.shape.map((_, a) => /** @type {RoleReader} */ (role).walks(a));
    roles.push({ view: message.viewAt(role.tensor), tupleAxis, component, axis, axes, walks });
  }
  return roles;
}
