// A QR code for another device. It holds no key, only what collects and unlocks one, once.

import { generate } from "../../vendor/lean-qr/nano.mjs";
import { hex, randomHex, sha256, unhex } from "../fair/signing.js";
import { post } from "../identity.js";
import { lock, unlock } from "./locking.js";

/** @param {string} opener */
const ticketOf = async (opener) => hex(await sha256(unhex(opener)));

/** @type {(secret: string, canvas: HTMLCanvasElement) => Promise<void>} */
export async function handOver(secret, canvas) {
  const opener = randomHex();
  await post("/key/handover", { ticket: await ticketOf(opener), locked_key: await lock(secret, unhex(opener)) });
  // A browser never sends the part after the #.
  generate(`${location.origin}/key#${opener}`).toCanvas(canvas, { on: [0, 0, 0], off: [255, 255, 255] });
}

/** What a QR code has put in this page's address, if one has. */
export const scanned = () => location.hash.match(/^#([0-9a-f]{64})$/)?.[1];

/** @param {string} opener */
export async function collect(opener) {
  const { locked_key } = await post("/key/handover/collect", { ticket: await ticketOf(opener) });
  return unlock(locked_key, unhex(opener));
}
