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
} from "../arguments/arrays.js";
import { ELEMENT_TYPES, IOTA, hasStorage } from "../arguments/dtypes.js";
import { restoringOnError, storeEntries } from "../arguments/entries.js";
import { checkFits, targetIn } from "../arguments/out.js";
import { isRowMajor } from "../arguments/shapes.js";
import { Tensor } from "../arguments/tensor.js";
import { View } from "../arguments/view.js";
import { namingPurpose } from "../errors/memory.js";
import { faultFor } from "../errors/statuses.js";
import { arenaFor, reserve } from "./arenas.js";
import { Message, SMALL_BYTES } from "./message.js";
import { Result, serve } from "./requests.js";

/**
 * @import { Operation, ReportReader, RoleReader } from "../../generated/boundary.js"
 * @import { Numbers, ResultLayout } from "../arguments/arrays.js"
 * @import { Rule } from "../arguments/options.js"
 * @import { Out } from "../arguments/out.js"
 * @import { Wanted } from "../arguments/result.js"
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
 * `write`, the operation is turned round, and has none.
 * @typedef {Partial<Pick<Wanted, "out" | "dtype" | "arrayType">> & { write?: Write }} Form
 *
 * @typedef {(operation: Operation<any>, args: any, form: Form) => Tensor<any> | undefined} Hook
 */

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
  const fromEnd = rule?.fromEnd ?? true;
  return faultFor(status, { views, facts, culprit, refused, fromEnd, shape: shapeIn(report) });
}

/**
 * Copies an index tensor or a mask that has gaps, since a job fetches those that the host holds a
 * span at a time. Returns whether it did.
 * @type {(view: View, arena: Arena) => boolean}
 */
function compact(view, arena) {
  const isFetched = view.role !== "data" && view.role !== "target" && hasStorage(view.dtype);
  if (!isFetched || view.strides === null) return false;
  if (byteLengthOf(view.data) <= SMALL_BYTES || arena.addressOf(view)) return false;
  const distinct = view.distinct();
  distinct.role = "data";
  if (isRowMajor(distinct)) return false;
  view.moveTo(copyOf(distinct));
  return true;
}

/**
 * Has an operation checked and lowered.
 * @template Args
 * @param {Operation<Args>} operation
 * @param {Args} args
 * @param {Form} form
 * @param {Arena} [arena] By default, the one that holds most of its bytes.
 * @returns {Job}
 */
export function describe(operation, args, form, arena) {
  const { out, write } = form;
  const views = operation.tensorsOf(args).filter((view) => view !== null);
  if (write?.values) views.push(write.values);
  for (const view of views) view.checkAlive();
  arena ??= arenaFor(out ? [...views, out.view] : views);
  const message = new Message(arena);
  const { rule } = /** @type {{ rule?: Rule }} */ (args);
  const { report } = arena;
  let status = operation.describe(message, args);
  if (status === NDG_OK && form.dtype && hasStorage(form.dtype) && form.dtype.code !== report.dtype)
    status = ndgConvert(message, { dtype: form.dtype.code });
  if (status === NDG_OK && write) status = ndgWrite.describe(message, write);
  if (status !== NDG_OK) throw failure(status, { message, views, rule });

  const dtype = ELEMENT_TYPES[report.dtype];
  const shape = shapeIn(report);
  const arrayType =
    (dtype === form.dtype && form.arrayType) ||
    (dtype === views[0].dtype ? views[0].arrayType : arrayTypeFor(dtype));
  const layout = { dtype, arrayType, shape, length: report.count * dtype.parts };
  return { message, views, rule, layout };
}

/**
 * `describe`, for a job that is about to start. Nothing is copied for one that is refused.
 * @type {typeof describe}
 */
function prepare(operation, args, form) {
  const job = describe(operation, args, form);
  const { arena } = job.message;
  if (form.out) checkFits(form.out, job.layout);
  let hasMoved = false;
  for (const view of job.views) hasMoved = compact(view, arena) || hasMoved;
  return hasMoved ? describe(operation, args, form, arena) : job;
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
  return result;
}

/**
 * Writes a result to an `out` of strings or with gaps, and returns the array that stands for it.
 * @type {(out: Out, data: any, layout: ResultLayout) => any}
 */
function spreadInto({ view, strings }, data, { shape, arrayType, dtype }) {
  if (strings) {
    const positions = copyOf(
      Object.assign(view.restrided(view.shape, view.strides), { dtype: IOTA }),
    );
    restoringOnError([strings], () => storeEntries(strings, data, view.label, positions));
    return strings.length === data.length && isRowMajor(view) ? strings : data;
  }
  view.role = "target";
  const values = new View(data, arrayType, dtype, shape, "");
  const exact = isShared(bufferOf(view.data));
  run(
    ndgCopy,
    { x: view },
    {
      write: {
        values,
        reduction: NDG_REPLACE,
        arithmetic: NDG_WRAPPING,
        includesSelf: true,
        exact,
      },
    },
  );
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
    return namingPurpose(
      () => "a temporary",
      bytes,
      () => reserve(bytes, false, arena),
    );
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
    if (extra && extra.arena !== arena) job = describe(operation, args, form, extra.arena);
    const scratch = extra?.address ?? 0;
    const data = form.write
      ? drive(job, new Result(job.layout, null), 0, scratch).array
      : produce(job, out, scratch);
    return out?.tensor ?? new Tensor(data, job.layout.shape, job.layout.dtype.name);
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
export function run(operation, args, form = {}) {
  return hook?.(operation, args, form) ?? execute(operation, args, form);
}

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
 * A view's elements in row-major order.
 * @type {(x: View, out?: Out | null) => Numbers}
 */
export const copyOf = (x, out) => run(ndgCopy, { x }, { out }).data;

/**
 * How many entries of a mask are not zero.
 * @param {View} mask
 */
export function countTrue(mask) {
  hook?.(ndgCount, { mask }, {});
  const job = prepare(ndgCount, { mask }, {});
  drive(job, new Result(job.layout, null), 0, 0);
  return job.message.arena.report.count;
}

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
