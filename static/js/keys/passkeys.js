// A passkey's PRF gives the same secret bytes every time, and those lock and unlock the key.

import { utf8 } from "../fair/signing.js";
import { post } from "../identity.js";
import { lock, unlock } from "./locking.js";

const extensions = { prf: { eval: { first: utf8("gammonchain passkey 1") } } };
/** @type {Record<string, string>} By the name of the browser's error. Browsers don't say whether a prompt was cancelled. */
const FAILURES = {
  InvalidStateError: "This device already has a passkey for your account.",
  NotAllowedError: "No passkey was used: the prompt was closed, or this device has none that fits. You can try again.",
};

/** Empty where they can be tried. Whether a passkey has a PRF is known only once it has been made. */
export async function whyNoPasskeys() {
  if (/^[\d.]+$|^\[/.test(location.hostname)) {
    return "Passkeys don't work at a numeric address. They need the site to have a name, such as localhost.";
  }
  const api = window.PublicKeyCredential;
  const able = api?.parseRequestOptionsFromJSON !== undefined && (await api.getClientCapabilities?.())?.["extension:prf"] !== false;
  return able ? "" : "This browser can't keep your account in a passkey. The recovery code works everywhere.";
}

/** @param {string} secret */
export async function addPasskey(secret) {
  const options = PublicKeyCredential.parseCreationOptionsFromJSON(await post("/key/passkey/new"));
  const made = await prompted(navigator.credentials.create({ publicKey: { ...options, extensions } }));
  // Some give the bytes only when they are used, and not all of those say so.
  const again = { challenge: options.challenge, allowCredentials: [{ id: made.rawId, type: /** @type {const} */ ("public-key") }] };
  const opener = openerOf(made) ?? openerOf(await use(again));
  if (!opener) {
    // Or the device would go on offering a passkey that opens nothing.
    /** @type {any} */ (PublicKeyCredential).signalUnknownCredential?.({ rpId: location.hostname, credentialId: made.id }).catch(console.info);
    throw new Error("That kind of passkey can't hold your account, so nothing was saved. Keep the passkey somewhere else, or use the recovery code.");
  }
  await post("/key/passkey/add", { credential: forServer(made), locked_key: await lock(secret, opener) });
}

export async function secretFromPasskey() {
  const used = await use(PublicKeyCredential.parseRequestOptionsFromJSON(await post("/key/passkey/challenge")));
  const { locked_key } = await post("/key/passkey/use", { credential: forServer(used) });
  const opener = openerOf(used);
  if (!opener) throw new Error("This browser can't unlock your key with that passkey. Use your recovery code, or another browser.");
  return unlock(locked_key, opener);
}

/** @param {PublicKeyCredentialRequestOptions} options */
const use = (options) => prompted(navigator.credentials.get({ publicKey: { ...options, userVerification: "required", extensions } }));

/** @param {Promise<Credential | null>} answer */
async function prompted(answer) {
  const credential = await answer.catch((error) => {
    throw new Error(FAILURES[error.name] ?? `The passkey didn't work. Your browser says: ${error.message}`);
  });
  return /** @type {PublicKeyCredential} */ (credential);
}

/** @param {PublicKeyCredential} credential */
function openerOf(credential) {
  const bytes = credential.getClientExtensionResults().prf?.results?.first;
  return bytes && new Uint8Array(/** @type {ArrayBuffer} */ (bytes));
}

/**
 * Without the extensions' results, which hold the PRF's bytes.
 * @param {PublicKeyCredential} credential
 */
function forServer(credential) {
  const { id, rawId, type, response } = credential.toJSON();
  return JSON.stringify({ id, rawId, type, response });
}
