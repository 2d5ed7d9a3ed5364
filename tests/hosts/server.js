// Serves files as a static server would.
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

/**
 * Serves a folder on a free port. `routes` maps paths to handlers that answer in place of the files;
 * each is given the request, the response, and a function that sends the file after all.
 */
export async function serve(folder, routes = {}, headers = {}) {
  // Without `dev`, sirv first lists every file, and the linked packages lead it in circles.
  const sendFile = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    response.setHeaders(new Headers(headers));
    const next = () => sendFile(request, response);
    const route = routes[request.url];
    return route ? route(request, response, next) : next();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}

export const serveRepository = (routes) =>
  serve(fileURLToPath(new URL("../..", import.meta.url)), routes);
