export * from "../dialects/torch.js";
