// A recovery code is the secret and three check bytes, in Crockford's base 32.

import { hex, sha256, unhex } from "./signing.js";

const DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH = 56;

/** @param {string} secret */
const withCheck = async (secret) => secret + hex(await sha256(unhex(secret))).slice(0, 6);

/** @param {string} secret */
export async function recoveryCode(secret) {
  const digits = BigInt(`0x${await withCheck(secret)}`).toString(32).padStart(LENGTH, "0");
  return Array.from(digits, (digit) => DIGITS[parseInt(digit, 32)])
    .join("")
    .replace(/(.{4})(?!$)/g, "$1-");
}

/** @param {string} code */
export async function secretFrom(code) {
  const digits = code.toUpperCase().replace(/[^A-Z0-9]/g, "").replace(/[IL]/g, "1").replaceAll("O", "0");
  if (digits.length !== LENGTH) throw new Error(`A recovery code has ${LENGTH} letters and digits, and this has ${digits.length}.`);
  const value = Array.from(digits).reduce((sum, digit) => sum * 32n + BigInt(DIGITS.indexOf(digit)), 0n);
  const checked = value.toString(16).padStart(70, "0");
  const secret = checked.slice(0, 64);
  if (checked !== (await withCheck(secret))) throw new Error("There is a typing mistake somewhere in that code.");
  return secret;
}
