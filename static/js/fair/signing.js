// Hashes and Ed25519 signatures over canonical JSON: the twin of core/signing.py.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @param {Bytes} bytes */
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} text */
export const unhex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @param {string} text */
export const utf8 = (text) => /** @type {Bytes} */ (new TextEncoder().encode(text));

/** @param {Bytes} bytes */
export const sha256 = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));

/**
 * 32 bytes for a secret or a nonce. WebKit on Linux can't load a key whose first byte is zero.
 * @returns {string}
 */
export function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return bytes[0] ? hex(bytes) : randomHex();
}

/**
 * RFC 8785, which is JSON.stringify with sorted keys.
 * @param {unknown} value
 */
export const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  );

/** @param {unknown} value */
export const digest = async (value) => hex(await sha256(utf8(canonical(value))));

/** @type {(purpose: string, value: unknown) => Bytes} */
const message = (purpose, value) => utf8(`gammonchain ${purpose}\n${canonical(value)}`);

// WebCrypto takes a private key only in this wrapper.
const PKCS8 = "302e020100300506032b657004220420";

/** @typedef {{secret: string, pub: string, sign: (purpose: string, value: unknown) => Promise<string>}} Key */

/** @type {(secret: string) => Promise<Key>} */
export async function keyFrom(secret) {
  const key = await crypto.subtle.importKey("pkcs8", unhex(PKCS8 + secret), "Ed25519", true, ["sign"]);
  const { x = "" } = await crypto.subtle.exportKey("jwk", key);
  const pub = Uint8Array.from(atob(x.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  return {
    secret,
    pub: hex(pub),
    sign: async (purpose, value) => hex(new Uint8Array(await crypto.subtle.sign("Ed25519", key, message(purpose, value)))),
  };
}

/** @type {(pub: string, signature: string, purpose: string, value: unknown) => Promise<boolean>} */
export async function isSigned(pub, signature, purpose, value) {
  const key = await crypto.subtle.importKey("raw", unhex(pub), "Ed25519", false, ["verify"]);
  return crypto.subtle.verify("Ed25519", key, unhex(signature), message(purpose, value));
}

/** False on a plain-http address, and in a browser too old for Ed25519. */
export const hasCrypto = keyFrom(randomHex()).then(
  () => true,
  () => false,
);
