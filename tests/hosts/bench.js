// Times the workloads against the JS loop in a browser:
//   node tests/hosts/bench.js chromium|firefox [names or sets...]
import { formatReport } from "../bench/report.js";
import { selectWorkloads } from "../bench/workloads.js";
import { launchBrowser } from "./browser.js";
import { serveRepository } from "./server.js";

const [name, ...terms] = process.argv.slice(2);
const server = await serveRepository({
  // An isolated page has a finer clock.
  "/": (_, response) =>
    response
      .writeHead(200, {
        "content-type": "text/html",
        "cross-origin-opener-policy": "same-origin",
        "cross-origin-embedder-policy": "require-corp",
      })
      .end("<!doctype html>"),
});
const browser = await launchBrowser(name);
const results = [];
for (const workload of selectWorkloads(terms)) {
  const page = await browser.newPage();
  await page.goto(server.origin);
  const result = await page.evaluate(async (wanted) => {
    const { measureWorkload } = await import("/tests/bench/measure.js");
    const { selectWorkloads } = await import("/tests/bench/workloads.js");
    return measureWorkload(selectWorkloads([wanted])[0], await import("/js/index.js"), {});
  }, workload.name);
  results.push(result);
  await page.close();
}
const host = await browser.version();
console.log(
  formatReport({ host, cpu: "this machine", peers: [], natives: [], results, skipped: [] }),
);
await browser.close();
server.close();
