// A beacon's rounds and signatures. The twin of fightcard/beacon/curve.py and signatures.py.

import { bls12_381 as bls } from "@noble/curves/bls12-381.js";
import { equalBytes, numberToBytesBE } from "@noble/curves/utils.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { hexToBytes } from "@noble/hashes/utils.js";

const HASH_TAG = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";

/** The point, if this is the one way to write a member of the group other than the identity. Else it throws. */
function readPoint(group, hex) {
  const bytes = hexToBytes(hex);
  const point = group.Point.fromBytes(bytes);
  point.assertValidity();
  if (point.is0() || !equalBytes(point.toBytes(true), bytes)) throw new Error("This is not a compressed point.");
  return point;
}

export function keyPoint(chain) {
  try {
    return readPoint(bls.G2, chain.public_key);
  } catch (cause) {
    throw new Error("The beacon's public key is not valid.", { cause });
  }
}

/** What the beacon signs for this round, which may be a number or its digits. */
export function roundPoint(round) {
  if (!/^[1-9][0-9]*$/.test(round) || !Number.isSafeInteger(Number(round))) {
    throw new Error(`${round} is not a beacon round.`);
  }
  return bls.shortSignatures.hash(sha256(numberToBytesBE(BigInt(round), 8)), HASH_TAG);
}

/** Whether the chain's key signed this round. Anything malformed is simply not genuine. */
export function verifyRound(chain, round, signatureHex) {
  try {
    return bls.shortSignatures.verify(readPoint(bls.G1, signatureHex), roundPoint(round), keyPoint(chain));
  } catch {
    return false;
  }
}
