// Each Enter sends what was there at that moment, in order, however slow the line.

import { one } from "../dom.js";
import { failed, fetchText, madeGood } from "../failures.js";

const form = /** @type {HTMLFormElement | null} */ (document.querySelector("#say"));
/** @type {FormData[]} */
const outbox = [];

/** @type {(form: HTMLFormElement, field: HTMLInputElement) => Promise<void>} */
async function deliver(form, field) {
  try {
    for (; outbox.length; outbox.shift()) one("#chat").innerHTML = await fetchText(form.action, { method: "POST", body: outbox[0] });
    madeGood(form);
  } catch (error) {
    field.value = [...outbox.splice(0).map((line) => line.get("text")), field.value].join(" ").trim();
    failed(form, /** @type {Error} */ (error).message, () => form.requestSubmit());
  }
}

form?.addEventListener("submit", (event) => {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (one("[name=text]", form));
  outbox.push(new FormData(form));
  field.value = "";
  if (outbox.length === 1) deliver(form, field);
});
