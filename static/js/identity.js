// The keys that this browser holds, and proving one to the site.

import { hasCrypto, keyFrom, randomHex } from "./fair/signing.js";

/** @typedef {"key" | "throwaway"} Kind */

/** False too where storage is blocked. */
export const canHoldKeys = hasCrypto.then((has) => has && localStorage.length >= 0).catch(() => false);

export const stored = {
  /** @param {Kind} kind */
  get: (kind) => localStorage.getItem(`gammonchain.${kind}`),
  /** @type {(kind: Kind, secret: string) => void} */
  set: (kind, secret) => localStorage.setItem(`gammonchain.${kind}`, secret),
  /** @param {Kind} kind */
  forget: (kind) => localStorage.removeItem(`gammonchain.${kind}`),
};

/**
 * The stored key of this kind, made now if there is none.
 * @param {Kind} kind
 */
export function ownKey(kind) {
  const secret = stored.get(kind) ?? randomHex();
  stored.set(kind, secret);
  return keyFrom(secret);
}

/** @param {string} pub */
export async function heldKey(pub) {
  for (const secret of [stored.get("key"), stored.get("throwaway")]) {
    const key = secret && (await keyFrom(secret));
    if (key && key.pub === pub) return key;
  }
  return null;
}

/** @type {(key: import("./fair/signing.js").Key, name?: string) => Promise<void>} */
export async function signIn(key, name = "") {
  const { site, challenge } = await post("/key/challenge", {});
  // Signing another site's name would let this one sign in there as the player.
  if (site !== location.host) throw new Error(`The server calls itself ${site}, but this page is at ${location.host}.`);
  await post("/key/verify", { pub: key.pub, name, signature: await key.sign("sign-in", { site, challenge }) });
}

/** @type {(address: string, fields: Record<string, string>) => Promise<any>} */
async function post(address, fields) {
  const headers = JSON.parse(document.body.getAttribute("hx-headers") ?? "{}");
  const response = await fetch(address, { method: "POST", headers, body: new URLSearchParams(fields) });
  const reply = await response.json().catch(() => ({ error: "The site didn't answer properly. Reload and try again." }));
  if (reply.error) throw new Error(reply.error, { cause: response.status });
  return reply;
}
