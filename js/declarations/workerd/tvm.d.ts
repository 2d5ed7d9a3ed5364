export * from "../dialects/tvm.js";
