export function readSafetensors(cursor: import("./cursor.js").Cursor): import("./header.js").Header;
