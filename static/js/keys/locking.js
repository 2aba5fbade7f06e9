// Locking a key's secret, so that the server can keep it without being able to read it.

import { hex, unhex, utf8 } from "../fair/signing.js";

/** @import { Bytes } from "../fair/signing.js" */

const VERSION = "01";

/** @param {Bytes} opener 32 secret bytes, from a passkey or a QR code. */
async function cipherKey(opener) {
  const material = await crypto.subtle.importKey("raw", opener, "HKDF", false, ["deriveKey"]);
  const hkdf = { name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info: utf8("gammonchain locked key 1") };
  return crypto.subtle.deriveKey(hkdf, material, { name: "AES-GCM", length: 256 }, false, ["encrypt", "decrypt"]);
}

/** @type {(secret: string, opener: Bytes) => Promise<string>} */
export async function lock(secret, opener) {
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await cipherKey(opener), unhex(secret));
  return VERSION + hex(iv) + hex(new Uint8Array(sealed));
}

/** @type {(locked: string, opener: Bytes) => Promise<string>} */
export async function unlock(locked, opener) {
  const bytes = unhex(locked.slice(VERSION.length));
  const secret = await crypto.subtle.decrypt({ name: "AES-GCM", iv: bytes.slice(0, 12) }, await cipherKey(opener), bytes.slice(12)).catch(() => {
    throw new Error("That didn't unlock your key on this device. Use your recovery code, or try on the device where you saved it.");
  });
  return hex(new Uint8Array(secret));
}
