// Hash chains and the dice made from them: the twin of matches/fairness/links.py and dice.py.

import { hex, sha256, unhex, utf8 } from "./signing.js";

const CHAIN_LENGTH = 8192;
const FAIR_BYTES = 252;

/**
 * Every link of a seat's chain, from the tip.
 * @type {(secret: string, match: string, nonce: string) => Promise<(number: number) => string | null>}
 */
export async function chainFrom(secret, match, nonce) {
  const material = await crypto.subtle.importKey("raw", unhex(secret), "HKDF", false, ["deriveBits"]);
  const recipe = { name: "HKDF", hash: "SHA-256", salt: unhex(nonce), info: utf8(`gammonchain chain\n${match}`) };
  const links = [new Uint8Array(await crypto.subtle.deriveBits(recipe, material, 256))];
  while (links.length <= CHAIN_LENGTH) links.push(await sha256(links[links.length - 1]));
  return (number) => (number <= CHAIN_LENGTH ? hex(links[CHAIN_LENGTH - number]) : null);
}

/** @type {(link: string, earlier: string, distance: number) => Promise<boolean>} */
export async function follows(link, earlier, distance) {
  let value = unhex(link);
  for (let step = 0; step < distance; step++) value = await sha256(value);
  return hex(value) === earlier;
}

/** @type {(termsHash: string, number: number, links: string[]) => Promise<import("./signing.js").Bytes>} */
export const rollHash = (termsHash, number, links) =>
  sha256(unhex(hex(utf8("gammonchain roll\n")) + termsHash + number.toString(16).padStart(8, "0") + links.join("")));

/**
 * The face that a byte stands for. The top four values are passed over, or they would favour 1 to 4.
 * @param {number} byte
 */
export const faceOf = (byte) => (byte < FAIR_BYTES ? (byte % 6) + 1 : null);

/** @type {(termsHash: string, number: number, links: string[], opening: boolean) => Promise<number[]>} */
export async function diceFrom(termsHash, number, links, opening) {
  const faces = [];
  for (let block = await rollHash(termsHash, number, links); ; block = await sha256(block)) {
    faces.push(...Array.from(block, faceOf).filter((face) => face !== null));
    while (faces.length >= 2) {
      const dice = faces.splice(0, 2);
      if (!opening || dice[0] !== dice[1]) return dice;
    }
  }
}
