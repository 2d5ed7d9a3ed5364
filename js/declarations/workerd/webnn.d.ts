export * from "../dialects/webnn.js";
