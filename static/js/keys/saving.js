// For a browser that holds the key: ways to keep it elsewhere too.

import { all, one } from "../dom.js";
import { recoveryCode } from "../fair/recovery.js";
import { post } from "../identity.js";
import { handOver } from "./handover.js";
import { addPasskey } from "./passkeys.js";
import { field, leave, offer, offerPasskey } from "./steps.js";

/** @param {string} secret */
export async function offerSaving(secret) {
  const code = await recoveryCode(secret);
  one("#code").textContent = code;
  offerPasskey("#add-passkey", () => addPasskey(secret).then(() => leave()));
  offer("[data-passkey]", ({ dataset }) => post("/key/passkey/remove", { passkey: dataset.passkey ?? "" }).then(() => leave()));
  offerToPasswordManager(code);
  offer("#download", () => {
    // Not a data: address, which would stay in the list of downloads.
    const href = URL.createObjectURL(new Blob([code], { type: "text/plain" }));
    Object.assign(document.createElement("a"), { href, download: "gammonchain-recovery-code.txt" }).click();
    return noteSaved();
  });
  offer("[data-saved]", noteSaved);
  offerQrCode(secret);
  one("#saving").hidden = false;
}

async function noteSaved() {
  await post("/key/code/saved");
  one("#safety").classList.remove("urgent");
  one("#code-saved").hidden = false;
  all("#offered, [data-saved] button:not([type])").forEach((question) => (question.hidden = true));
}

/** @param {string} code */
function offerToPasswordManager(code) {
  for (const form of all("#offer")) {
    // Managers skip a read-only field, but may put a password of their own making in this one.
    const fill = () => (field("#new-password").value = code);
    fill();
    form.addEventListener("input", fill);
    form.addEventListener("submit", fill);
  }
}

/** @param {string} secret */
function offerQrCode(secret) {
  const canvas = /** @type {HTMLCanvasElement} */ (one("#hand-over canvas"));
  let expiry = 0;
  offer("#hand-over", async (form) => {
    await handOver(secret, canvas);
    canvas.hidden = false;
    one("button", form).textContent = "Show a new QR code";
    clearTimeout(expiry);
    expiry = setTimeout(() => (canvas.hidden = true), Number(form.dataset.minutes) * 60_000);
  });
}
