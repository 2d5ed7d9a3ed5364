// `node --import ./tests/support/sources.js` runs js/core/ in place of the joined js/generated/core.js.
import { register } from "node:module";

register("./sources-hooks.js", import.meta.url);
