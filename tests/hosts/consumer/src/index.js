// Imports every entry. It has no top-level await, which esbuild's default format lacks.
import * as core from "ndgather";
import * as files from "ndgather/files";
import * as jax from "ndgather/jax";
import * as mlir from "ndgather/mlir";
import * as numpy from "ndgather/numpy";
import * as onnx from "ndgather/onnx";
import * as tensorflow from "ndgather/tensorflow";
import * as torch from "ndgather/torch";
import * as tvm from "ndgather/tvm";
import * as webnn from "ndgather/webnn";
import { callEach } from "./calls.js";

const entries = {
  ndgather: core,
  "ndgather/files": files,
  "ndgather/jax": jax,
  "ndgather/mlir": mlir,
  "ndgather/numpy": numpy,
  "ndgather/onnx": onnx,
  "ndgather/tensorflow": tensorflow,
  "ndgather/torch": torch,
  "ndgather/tvm": tvm,
  "ndgather/webnn": webnn,
};

callEach(entries, globalThis.process?.argv[2]).then(console.log);
