// Checks a whole match in this browser, and shows how each roll was made.

import { all, one } from "./dom.js";
import { failed, fetchText } from "./failures.js";
import { faceOf, rollHash } from "./fair/dice.js";
import { hasCrypto, hex } from "./fair/signing.js";
import { Unfair, Witness } from "./fair/witness.js";

const verdict = one("#verdict");
/** @type {{match: string, length: number, seats: {side: number, key: string | null}[], log: {count: number, head: string} | null, over: boolean, sealed: boolean}} */
const claims = JSON.parse(one("#claims").textContent ?? "");
const names = all("#seats [data-name]").map((seat) => seat.dataset.name);

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(witness: Witness, roll: import("./fair/witness.js").Roll) => Promise<Node>} */
async function explain(witness, { number, opening, seats, links, dice }) {
  const hash = await rollHash(witness.heads[0], number, links);
  const reading = [];
  const faces = [];
  for (const byte of hash) {
    const face = faceOf(byte);
    reading.push(`${hex(Uint8Array.of(byte))} is ${byte}, which ${face ? `makes a ${face}` : "is passed over"}`);
    if (face) faces.push(face);
    if (faces.length % 2 === 0 && String(faces.slice(-2)) === String(dice)) break;
  }
  const row = /** @type {DocumentFragment} */ (/** @type {HTMLTemplateElement} */ (one("#roll")).content.cloneNode(true));
  const words = {
    title: `Roll ${number}`,
    dice: dice.join("-"),
    first: names[seats[0]],
    second: names[seats[1]],
    link0: links[0],
    link1: links[1],
    link2: links[2],
    hash: hex(hash),
    reading: `${reading.join("; ")}.${opening ? " An opening roll skips doubles." : ""}`,
  };
  for (const [part, text] of Object.entries(words)) one(`[data-part=${part}]`, row).textContent = text ?? "";
  return row;
}

/**
 * Any beginning of a sound log is sound too, so the log is held against what this page says of the match.
 * @param {Witness} witness
 */
function checkWhole({ terms, count, heads }) {
  const seated = terms.seats.length === claims.seats.length &&
    claims.seats.every(({ side, key }, seat) => side === terms.seats[seat].side && (!key || key === terms.seats[seat].key));
  if (terms.match !== claims.match || terms.length !== claims.length || !seated) throw new Unfair("The server sent another match.");
  if (!claims.log) return;
  if (count < claims.log.count) throw new Unfair(`The log is cut short: it has ${count} of the match's ${claims.log.count} events.`);
  // A live match may have moved on since the page was drawn.
  if (heads[claims.over ? count : claims.log.count] !== claims.log.head) throw new Unfair("The log is not the one that this page was drawn from.");
}

/** @returns {Promise<any>} The log, once a request for it has got through. */
const download = () =>
  fetchText(verdict.dataset.log ?? "").then(
    JSON.parse,
    ({ message }) => new Promise((resolve) => failed(download, message, () => resolve(download()))),
  );

async function check() {
  if (!(await hasCrypto)) return "This browser can't check signatures on this address. Download the record and run gammonchain verify.";
  const { terms, events = [], result, entry } = await download();
  if (!terms && claims.log) throw new Unfair("The log is cut short: it lacks the match's terms.");
  if (!terms) return "No dice were rolled in this match.";
  const witness = await Witness.of(terms);
  for (const event of events) await witness.add(event);
  if (entry) await witness.seal(entry);
  checkWhole(witness);
  if (!entry && (claims.sealed || result)) throw new Unfair("The match is over, but the log lacks the site's signature on its ending.");
  if (!witness.rolls) return "No dice were rolled in this match.";

  for (const roll of witness.checked) {
    if (roll.opening) one("#rolls").append(Object.assign(document.createElement("h3"), { textContent: `Game ${roll.game}` }));
    one("#rolls").append(await explain(witness, roll));
  }
  one("#made").hidden = false;
  const held = witness.terms.seats.flatMap(({ dice, bot }, seat) => (dice === "server" && !bot ? [names[seat]] : []));
  const signatures = counted(events.filter((/** @type {any} */ event) => event.signature).length + Boolean(entry), "signature");
  const found = `Your browser checked ${counted(witness.rolls, "roll")} and ${signatures}`;
  if (held.length) return `${found} and found nothing changed, but ${held.join(" and ")} played with server dice, and so had to trust the server.`;
  verdict.classList.add("good");
  // Only the site's signature fixes where a log ends.
  const fair = entry ? "were fair" : claims.over ? "were fair as far as this aborted match's log goes" : "have been fair so far";
  return `✓ The dice ${fair}. ${found}: every roll was fixed before the match began, and nobody could choose or change one.`;
}

verdict.textContent = await check().catch((error) => {
  verdict.classList.add("bad");
  return error instanceof Unfair ? `✗ This match doesn't check out. ${error.message}` : `The check couldn't be finished: ${error.message}`;
});
