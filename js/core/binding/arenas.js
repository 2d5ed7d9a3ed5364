// The arenas in use: which one a block of memory goes to, and which one runs a call. They are kept
// few, since Chromium gives a page only about 120 memories.
import {
  HEAP_START,
  NDG_BLOCK_OVERHEAD,
  NDG_SLAB_BYTES,
  ndgAllocate,
  ndgRelease,
} from "../../generated/boundary.js";
import { fault } from "../errors/fault.js";
import { Arena } from "./arena.js";
import { Message, SMALL_BYTES } from "./message.js";
import { compiledModule } from "./module.js";

/**
 * @import { Block } from "../tensor/resident.js"
 * @import { View } from "../tensor/view.js"
 */

/** @typedef {Block & { arena: Arena }} ArenaBlock */

const [PAGE_BYTES, MiB] = [65536, 2 ** 20];
// One page short of 4 GiB, where the size of the memory would wrap to 0.
const MOST_PAGES = 65535;
const FIRST_PAGES = (32 * MiB) / PAGE_BYTES;
// What a new arena has to spare if it stays modest, for a tensor's indices and results.
const SLACK_BYTES = 32 * MiB;
// A larger arena takes only what fits in no smaller one, so that no small block keeps it from being
// given back.
const MODEST_BYTES = 128 * MiB;
// A larger block has an arena to itself, for the same reason. Any other leaves room in a modest one
// for its results, which are then written in place.
const LARGE_BYTES = 112 * MiB;
// From this many arenas on, large blocks share them too.
const MANY_ARENAS = 12;

const MOST_BLOCK_BYTES = MOST_PAGES * PAGE_BYTES - HEAP_START - NDG_BLOCK_OVERHEAD;
const BLOCK_LIMIT = `the limit in one piece is ${MOST_BLOCK_BYTES} bytes, just under 4 GiB`;

/** @type {Arena[]} The newest first. */
const arenas = [];

/**
 * The arena that was emptied last, until the collector takes it. A WeakRef holds on to its target
 * until the program yields, so the target is a box that can be emptied sooner.
 * @type {WeakRef<{ arena: Arena | null }> | null}
 */
let spare = null;

/**
 * Replaces the spare, and returns the old one.
 * @param {Arena | null} arena
 */
function swapSpare(arena) {
  const box = spare?.deref() ?? { arena: null };
  const old = box.arena;
  box.arena = arena;
  // Under older compatibility dates, workerd has no WeakRef.
  if (arena && box !== spare?.deref() && globalThis.WeakRef) spare = new WeakRef(box);
  return old;
}

/** Drops the arena that is kept even while it is empty, if it is. */
function dropIdleArena() {
  const idle = arenas.findIndex(({ blocks }) => blocks === 0);
  return idle >= 0 && arenas.splice(idle, 1).length > 0;
}

/** @param {number} pages */
function newMemory(pages) {
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch {
    return null;
  }
}

/** @param {number} bytes */
const pagesFor = (bytes) => Math.ceil((HEAP_START + bytes + NDG_BLOCK_OVERHEAD) / PAGE_BYTES);

/** @type {(bytes: number, wish: string) => Error} */
function hostLimitFault(bytes, wish) {
  const advice = newMemory(1)
    ? `though it gives smaller ones; dispose of tensors, pass typed arrays as they are, or raise its limit, such as V8's --wasm-max-mem-pages`
    : `and any other; each reserves up to 10 GiB of address space, so dispose of tensors, raise ulimit -v, or start Node with --disable-wasm-trap-handler`;
  const problem = `this host refused a WebAssembly memory of ${bytes} bytes`;
  return fault(RangeError, `${wish}${problem}, ${advice}`);
}

/**
 * Adds an arena of about `wanted` pages, or fewer down to `least` if the host refuses them.
 * @param {number} wanted
 * @param {number} least
 * @param {string} [wish] How a refusal starts.
 */
function addArena(wanted, least, wish = "", exclusive = false) {
  const module = compiledModule();
  let arena = swapSpare(null);
  const sparePages = (arena?.buffer.byteLength ?? 0) / PAGE_BYTES;
  if (sparePages < least || sparePages > 2 * wanted) arena = null;
  for (let pages = wanted; !arena; pages = Math.max(pages >> 1, least)) {
    const memory = newMemory(pages) ?? (dropIdleArena() ? newMemory(pages) : null);
    if (memory) arena = new Arena(module, memory);
    else if (pages === least) throw hostLimitFault(least * PAGE_BYTES, wish);
  }
  arena.exclusive = exclusive;
  arenas.unshift(arena);
  return arena;
}

const oldestArena = (wish = "") => arenas.at(-1) ?? addArena(FIRST_PAGES, pagesFor(0), wish);

/** @param {Arena[]} some */
const bytesIn = (some) => some.reduce((sum, { buffer }) => sum + buffer.byteLength, 0);

export const countHeapBytes = () => (oldestArena(), bytesIn(arenas));

/** How many blocks are in use, those that jobs have borrowed included. */
export const countBlocks = () => arenas.reduce((sum, { blocks }) => sum + blocks, 0);

/** @type {(arena: Arena, address: number) => void} */
function release(arena, address) {
  ndgRelease(new Message(arena), { address });
  const isKept = arena === oldestArena() && arena.buffer.byteLength <= FIRST_PAGES * PAGE_BYTES;
  if (--arena.blocks > 0 || isKept) return;
  arenas.splice(arenas.indexOf(arena), 1);
  swapSpare(arena);
}

/** @type {(arena: Arena, bytes: number, zeroed: boolean) => ArenaBlock | null} */
function blockIn(arena, bytes, zeroed) {
  const address = ndgAllocate(new Message(arena), { bytes, zeroed });
  if (address === 0) return null;
  arena.blocks++;
  return { arena, address, bytes, release: () => release(arena, address) };
}

const sharedArenas = () => arenas.filter((arena) => !arena.exclusive);
const sharedBytes = () => bytesIn(sharedArenas());

/** @type {(bytes: number, zeroed: boolean, near?: Arena) => ArenaBlock | null} */
function sharedBlock(bytes, zeroed, near) {
  const isVast = (/** @type {Arena} */ { buffer }) => Number(buffer.byteLength > MODEST_BYTES);
  const shared = sharedArenas().sort((a, b) => isVast(a) - isVast(b));
  for (const arena of near ? [near, ...shared] : shared) {
    const block = blockIn(arena, bytes, zeroed);
    if (block) return block;
  }
  return null;
}

/**
 * Sets memory aside, or throws a RangeError that says why it cannot.
 * @param {number} bytes
 * @param {boolean} zeroed
 * @param {string} purpose
 * @param {Arena} [near] The arena to try first.
 * @returns {ArenaBlock}
 */
export function reserve(bytes, zeroed, purpose, near) {
  const wish = `no room for ${purpose}, which takes ${bytes} bytes: `;
  if (bytes > MOST_BLOCK_BYTES) throw fault(RangeError, wish + BLOCK_LIMIT);
  if (pagesFor(bytes) <= FIRST_PAGES) oldestArena(wish);
  const exclusive = bytes > LARGE_BYTES && arenas.length < MANY_ARENAS;
  const block = exclusive ? null : sharedBlock(bytes, zeroed, near);
  if (block) return block;
  // Each shared arena doubles their total size.
  const roomy = Math.min(pagesFor(bytes + SLACK_BYTES), MODEST_BYTES / PAGE_BYTES);
  const least = pagesFor(bytes);
  const wanted = exclusive ? least : Math.max(least, roomy, pagesFor(sharedBytes()));
  const arena = addArena(Math.min(wanted, MOST_PAGES), least, wish, exclusive);
  return /** @type {ArenaBlock} */ (blockIn(arena, bytes, zeroed));
}

/**
 * The arena that holds most of a call's bytes. Data too large to be staged in another comes first.
 * @param {View[]} views The data first.
 */
export function arenaFor(views) {
  let [best, mostBytes] = [oldestArena(), 0];
  for (const arena of arenas.length > 1 ? arenas : []) {
    let bytes = 0;
    for (const view of views) {
      const size = view.length * 2 ** view.dtype.shift;
      if ((size <= SMALL_BYTES && !view.owner) || !arena.addressOf(view)) continue;
      bytes += view === views[0] && size > NDG_SLAB_BYTES ? Infinity : size;
    }
    if (bytes > mostBytes) [best, mostBytes] = [arena, bytes];
  }
  return best;
}
