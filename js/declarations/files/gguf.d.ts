export function readGguf(cursor: Cursor): import("./header.js").Header;
import type { Cursor } from "./cursor.js";
