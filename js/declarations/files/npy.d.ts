export function readNpy(cursor: import("./cursor.js").Cursor): import("./header.js").Header;
