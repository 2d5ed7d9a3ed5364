import "./module.js";

export * from "../dialects/tensorflow.js";
