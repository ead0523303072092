// Runs tlock-js on the calls given as JSON on standard input, with a client that never leaves this process.

const { createHash } = require("node:crypto");
const { readFileSync } = require("node:fs");
const { timelockDecrypt, timelockEncrypt } = require("tlock-js");

// tlock-js logs each beacon to standard output.
console.log = () => {};

const { chain, calls } = JSON.parse(readFileSync(0, "utf8"));

function client({ round, signature }) {
  const randomness = createHash("sha256").update(Buffer.from(signature, "hex")).digest("hex");
  return {
    options: { disableBeaconVerification: false },
    chain: () => ({ info: async () => ({ ...chain, schemeID: "bls-unchained-g1-rfc9380" }) }),
    get: async () => ({ round, signature, randomness }),
  };
}

async function answer(call) {
  if ("sealed" in call) return (await timelockDecrypt(call.sealed, client(call))).toString("utf8");
  return timelockEncrypt(call.round, Buffer.from(call.plaintext, "utf8"), client(call));
}

Promise.all(calls.map(answer)).then((answers) => process.stdout.write(JSON.stringify(answers)));
