// Sealing to a beacon round, in the format of drand's tlock. The twin of fightcard/beacon/seals.py.

import { chacha20poly1305 } from "@noble/ciphers/chacha.js";
import { bls12_381 as bls } from "@noble/curves/bls12-381.js";
import { bytesToNumberBE, numberToBytesLE } from "@noble/curves/utils.js";
import { hkdf } from "@noble/hashes/hkdf.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";

import { keyPoint, roundPoint } from "./beacon.js";

const PLAINTEXT_BYTES = 16 * 1024;
const ONLY_CHUNK = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1);

const hash = (tag, ...parts) => sha256(concatBytes(utf8ToBytes(tag), ...parts));
const mask = (value, digest) => value.map((byte, index) => byte ^ digest[index]);
const deriveKey = (fileKey, salt, purpose) => hkdf(sha256, fileKey, salt, utf8ToBytes(purpose), 32);
const base64 = (bytes) => btoa(String.fromCharCode(...bytes));
const unpadded = (bytes) => base64(bytes).replace(/=+$/, "");
const inLines = (text) => text.match(/.{1,64}/g).join("\n");

/** The armoured seal of exactly this text: the caller pads it. Throws an Error if it cannot be sealed. */
export function seal(chain, round, text) {
  const plaintext = utf8ToBytes(text);
  if (plaintext.length > PLAINTEXT_BYTES) throw new Error("The orders are too long: a seal holds at most 16 kB.");
  if (!/^[0-9a-f]{64}$/.test(chain.hash)) throw new Error("The beacon's chain hash is not valid.");

  const [fileKey, sigma, nonce] = [randomBytes(16), randomBytes(16), randomBytes(16)];
  const body = inLines(unpadded(wrap(chain, round, fileKey, sigma)));
  const header = `age-encryption.org/v1\n-> tlock ${round} ${chain.hash}\n${body}\n---`;
  const mac = hmac(sha256, deriveKey(fileKey, undefined, "header"), utf8ToBytes(header));
  const chunk = chacha20poly1305(deriveKey(fileKey, nonce, "payload"), ONLY_CHUNK).encrypt(plaintext);
  const file = concatBytes(utf8ToBytes(`${header} ${unpadded(mac)}\n`), nonce, chunk);
  return `-----BEGIN AGE ENCRYPTED FILE-----\n${inLines(base64(file))}\n-----END AGE ENCRYPTED FILE-----\n`;
}

function wrap(chain, round, fileKey, sigma) {
  const r = deriveR(sigma, fileKey);
  const shared = pairingBytes(roundPoint(round).multiply(r), keyPoint(chain));
  const u = bls.G2.Point.BASE.multiply(r).toBytes(true);
  return concatBytes(u, mask(sigma, hash("IBE-H2", shared)), mask(fileKey, hash("IBE-H4", sigma)));
}

function deriveR(sigma, fileKey) {
  const seed = hash("IBE-H3", sigma, fileKey);
  for (let counter = 1; ; counter++) {
    const digest = sha256(concatBytes(numberToBytesLE(counter, 2), seed));
    // tlock shifts the first byte, where a mask would be usual, and draws again instead of reducing.
    digest[0] >>= 1;
    const candidate = bytesToNumberBE(digest);
    if (candidate < bls.fields.Fr.ORDER) return candidate;
  }
}

/** e(left, right) as drand writes it: the library's twelve coefficients, in reverse order. */
function pairingBytes(left, right) {
  const bytes = bls.fields.Fp12.toBytes(bls.pairing(left, right));
  const coefficients = Array.from({ length: 12 }, (_, index) => bytes.subarray(48 * index, 48 * (index + 1)));
  return concatBytes(...coefficients.reverse());
}
