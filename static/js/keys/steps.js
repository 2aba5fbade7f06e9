// What the key page's forms have in common.

import { all, confirmed, one } from "../dom.js";
import { whyNoPasskeys } from "./passkeys.js";

/**
 * Shows the forms. Sending one runs `step`, one at a time, and a failure is told in the form, ready for another try.
 * @type {(selector: string, step: (form: HTMLElement) => Promise<unknown>) => void}
 */
export function offer(selector, step) {
  for (const form of all(selector)) {
    const [button, alert] = [one("button:not([type], [form])", form), one("[role=alert]", form)];
    form.hidden = false;
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (button.ariaDisabled || !(await confirmed(button))) return;
      // Not `disabled`, which would take the keyboard's focus away.
      [button.ariaDisabled, alert.hidden] = ["true", true];
      await step(form).catch((error) => Object.assign(alert, { hidden: false, textContent: error.message }));
      button.ariaDisabled = null;
    });
  }
}

/** @type {typeof offer} */
export async function offerPasskey(selector, step) {
  const why = await whyNoPasskeys();
  if (why) all(".no-passkeys").forEach((note) => Object.assign(note, { hidden: false, textContent: why }));
  else offer(selector, step);
}

/** Never settles, so that the form stays busy until the next page is there. */
export function leave(address = "") {
  if (address) location.assign(address);
  else location.reload();
  return new Promise(() => {});
}

/** @param {string} selector */
export const field = (selector) => /** @type {HTMLInputElement} */ (one(selector));
