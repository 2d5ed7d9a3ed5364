// A user's project: consumer/ copied outside the checkout, with the package installed in it.
import { execFile } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const inCheckout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const tool = (name) => inCheckout(`tests/hosts/node_modules/.bin/${name}`);

const { exports } = JSON.parse(fs.readFileSync(inCheckout("package.json")));
/** Each entry's name, and its file as the project's folder has it. */
export const ENTRY_FILES = Object.fromEntries(
  Object.entries(exports).map(([path, conditions]) => [
    path.replace(".", "ndgather"),
    conditions.default.replace(".", "./node_modules/ndgather"),
  ]),
);
export const ENTRIES = Object.keys(ENTRY_FILES);

/** What every entry's call in consumer/src/calls.js gives. */
export const ANSWER = [30, 10];
export const ANSWERS = Object.fromEntries(ENTRIES.map((name) => [name, ANSWER]));

export const NODES = {
  "the Node on PATH": process.execPath,
  "a current Node": inCheckout(".toolchain/emscripten/bin/node"),
};

const scratch = fs.mkdtempSync(join(tmpdir(), "ndgather-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

// No tool may call home, or lean on what an earlier run cached.
const env = {
  ...process.env,
  DO_NOT_TRACK: "1",
  NO_COLOR: "1",
  DENO_DIR: join(scratch, "deno"),
  DENO_NO_UPDATE_CHECK: "1",
  npm_config_audit: "false",
  npm_config_cache: join(scratch, "npm"),
  npm_config_offline: "true",
  npm_config_update_notifier: "false",
};

/** What a command prints. If it fails, so does this, with all of its output. */
async function runIn(cwd, command, ...args) {
  try {
    return (await promisify(execFile)(command, args, { cwd, env, timeout: 120_000 })).stdout;
  } catch (error) {
    error.message += error.stdout;
    throw error;
  }
}

const [packed] = JSON.parse(await runIn(scratch, "npm", "pack", "--json", inCheckout("")));
export const tarball = { ...packed, path: join(scratch, packed.filename) };

export async function createProject(spec = tarball.path) {
  const folder = fs.mkdtempSync(join(scratch, "project-"));
  const path = (name) => join(folder, name);
  const project = {
    folder,
    path,
    read: (name) => fs.readFileSync(path(name), "utf8"),
    write: (name, data) => fs.writeFileSync(path(name), data),
    copyIn: (from, name) => fs.cpSync(inCheckout(from), path(name), { recursive: true }),
    run: (command, ...args) => runIn(folder, command, ...args),
  };
  project.copyIn("tests/hosts/consumer", ".");
  project.write("package.json", JSON.stringify({ private: true, type: "module" }));
  await project.run("npm", "install", spec);
  return project;
}
