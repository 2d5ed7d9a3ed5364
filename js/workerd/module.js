// workerd refuses to compile bytes, so there each entry first imports the compiled module.
// @ts-expect-error Only that host gives a .wasm file a default export.
import module from "../../wasm/ndgather.wasm";
import { useModule } from "../generated/core.js";

useModule(module);
