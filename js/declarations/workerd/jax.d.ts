export * from "../dialects/jax.js";
