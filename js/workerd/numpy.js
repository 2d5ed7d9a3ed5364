import "./module.js";

export * from "../dialects/numpy.js";
