import "./module.js";

export * from "../dialects/jax.js";
