// An import map is an inline script, which `script-src 'self'` refuses.
import * as files from "../node_modules/ndgather/js/files/index.js";
import * as core from "../node_modules/ndgather/js/index.js";
import { callEach } from "./calls.js";

console.log(await callEach({ ndgather: core, "ndgather/files": files }));
