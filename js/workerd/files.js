import "./module.js";

export * from "../files/index.js";
