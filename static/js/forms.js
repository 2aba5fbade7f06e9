// Sending a form: once, and with a token that is still good.

import "./echo.js";
import "./failures.js";
import { all } from "./dom.js";

// A page that takes longer to come may be asked for again.
const PATIENCE = 3000;
let sent = -Infinity;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || /** @type {HTMLFormElement} */ (event.target).method !== "post") return;
  if (event.timeStamp < sent + PATIENCE) event.preventDefault();
  else sent = event.timeStamp;
});
addEventListener("pageshow", () => (sent = -Infinity));

// Signing in changes the token, also under a page in another tab or behind the back button.
function renewTokens() {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (!token) return;
  document.body.setAttribute("hx-headers", JSON.stringify({ "X-CSRFToken": token }));
  // Not for closing an account, which may no longer be the one that the page shows.
  for (const field of all("[name=csrfmiddlewaretoken]:not(#close *)")) field.setAttribute("value", token);
}
for (const type of ["click", "change", "submit"]) addEventListener(type, renewTokens, { capture: true });

// Only what was sent is cleared, since on a slow line its writer has gone on typing.
document.addEventListener("htmx:afterRequest", (event) => {
  const { elt, successful, requestConfig } = /** @type {CustomEvent} */ (event).detail;
  for (const field of successful && elt.matches("form") ? elt.querySelectorAll("[data-clear-on-send]") : []) {
    const text = requestConfig.formData.get(field.name);
    if (field.value.startsWith(text)) field.setRangeText("", 0, text.length);
  }
});
