const worker = new Worker("/src/replay.js", { type: "module" });
worker.onmessage = ({ data }) => console.log(data);
worker.onerror = ({ message }) => console.log(JSON.stringify(`the Worker failed: ${message}`));
