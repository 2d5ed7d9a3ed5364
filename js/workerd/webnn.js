import "./module.js";

export * from "../dialects/webnn.js";
