// The player's table settings. The form in the menu is the only copy in the page, and htmx saves it.

import { one } from "../dom.js";

const fields = /** @type {HTMLFormElement} */ (one("#preferences"));

/** @param {string} name */
export const prefers = (name) => new FormData(fields).has(name);

fields.addEventListener("change", () => {
  one("#table").classList.toggle("mirrored", prefers("mirrored"));
  one("#table").dataset.theme = String(new FormData(fields).get("theme"));
});
