export * from "../dialects/numpy.js";
