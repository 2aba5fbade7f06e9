// The keys that this browser holds, and proving one to the site.

import { inPlainWords } from "./failures.js";
import { hasCrypto, keyFrom, randomHex } from "./fair/signing.js";

/** @typedef {"key" | "throwaway"} Kind */

const PATIENCE = 20_000;

/** False too where storage is blocked. */
export const canHoldKeys = hasCrypto.then((has) => has && localStorage.length >= 0).catch(() => false);

export const stored = {
  /** @param {Kind} kind */
  get: (kind) => localStorage.getItem(`gammonchain.${kind}`),
  /** @type {(kind: Kind, secret: string) => void} */
  set: (kind, secret) => localStorage.setItem(`gammonchain.${kind}`, secret),
};

/** A key that began as a guest's throwaway is stored as both. */
export function forgetKey() {
  if (stored.get("throwaway") === stored.get("key")) localStorage.removeItem("gammonchain.throwaway");
  localStorage.removeItem("gammonchain.key");
}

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

/** @type {(key: import("./fair/signing.js").Key, fields?: Record<string, string>) => Promise<void>} */
export async function signIn(key, fields = {}) {
  const { site, challenge } = await post("/key/challenge");
  // Signing another site's name would let this one sign in there as the player.
  if (site !== location.host) throw new Error(`The server calls itself ${site}, but this page is at ${location.host}.`);
  await post("/key/verify", { ...fields, pub: key.pub, signature: await key.sign("sign-in", { site, challenge }) });
}

/**
 * Fails with words for the player, and with the refusal's code as its cause.
 * @type {(address: string, fields?: Record<string, string>) => Promise<any>}
 */
export async function post(address, fields = {}) {
  const headers = JSON.parse(document.body.getAttribute("hx-headers") ?? "{}");
  // A redirect is to the key page, for a session that has ended.
  const request = new Request(address, { method: "POST", headers, body: new URLSearchParams(fields), redirect: "manual" });
  const response = await fetch(request, { signal: AbortSignal.timeout(PATIENCE) }).catch(() => Response.error());
  if (response.type === "opaqueredirect") throw new Error("You are no longer signed in. Reload the page.");
  const reply = await response.json().catch(() => ({ error: inPlainWords(response.status) }));
  if (reply.error) throw new Error(reply.error, { cause: reply.code });
  return reply;
}
