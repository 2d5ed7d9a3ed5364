import "./module.js";

export * from "../dialects/tvm.js";
