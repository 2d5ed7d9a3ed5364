// Requires the entries that its arguments name.
const { callEach } = require("./calls.js");

const entries = Object.fromEntries(process.argv.slice(2).map((name) => [name, require(name)]));
callEach(entries).then(console.log);
