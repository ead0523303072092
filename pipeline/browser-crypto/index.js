// All that the pages may call. A chain is { public_key, hash }, both in hex.
// Nothing here uses crypto.subtle, which browsers withhold from pages served over plain http.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

import { verifyRound } from "./beacon.js";
import { seal } from "./seal.js";

/** Of a string as UTF-8, or of bytes: a Uint8Array, an ArrayBuffer or an array of numbers. */
function sha256Hex(data) {
  if (typeof data !== "string" && (typeof data !== "object" || !data)) throw new TypeError("Expected text or bytes.");
  return bytesToHex(sha256(typeof data === "string" ? utf8ToBytes(data) : new Uint8Array(data)));
}

window.FightcardCrypto = { seal, verifyRound, sha256Hex };
