// node bundle.cjs BUNDLE: makes the calls given as JSON on standard input, each [function, ...arguments].
// The bundle gets only what a page served over plain http has: no modules, no Buffer and no crypto.subtle.

const { webcrypto } = require("node:crypto");
const { readFileSync } = require("node:fs");
const { runInNewContext } = require("node:vm");

const { calls, random } = JSON.parse(readFileSync(0, "utf8"));
const scripted = [];

/** Hands out the scripted values first, so that a known seal can be made again. */
function getRandomValues(array) {
  if (!scripted.length) return webcrypto.getRandomValues(array);
  array.set(Buffer.from(scripted.shift(), "hex"));
  return array;
}

const window = {};
runInNewContext(readFileSync(process.argv[2], "utf8"), { window, btoa, TextEncoder, crypto: { getRandomValues } });
// Only now, as the library draws random bytes of its own while it loads.
scripted.push(...random);

const answers = calls.map(([name, ...parameters]) => {
  try {
    return window.FightcardCrypto[name](...parameters);
  } catch (error) {
    return { error: error.message };
  }
});
process.stdout.write(JSON.stringify(answers));
