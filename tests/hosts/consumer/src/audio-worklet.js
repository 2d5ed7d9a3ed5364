// Writes its output with the core. An AudioWorklet has little but ECMAScript and WebAssembly.
/* global AudioWorkletProcessor, registerProcessor */
import { take, upload } from "../node_modules/ndgather/js/index.js";

const wave = upload(Float32Array.of(10, 20, 30));

registerProcessor(
  "wave",
  class extends AudioWorkletProcessor {
    process(_, [[out]]) {
      const phases = Int32Array.from(out, (_, i) => i - 1);
      take(wave, phases, { mode: "wrap", out });
      return true;
    }
  },
);
