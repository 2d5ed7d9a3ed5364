import "./module.js";

export * from "../dialects/torch.js";
