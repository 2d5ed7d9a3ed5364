export * from "../dialects/tensorflow.js";
