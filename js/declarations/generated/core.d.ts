export * from "../core/internal.js";
