// Sending a form: once, with a token that is still good, and with a word if it fails.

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

document.addEventListener("htmx:afterRequest", (event) => {
  const { elt, successful } = /** @type {CustomEvent} */ (event).detail;
  if (successful && elt.matches("form[data-clear-on-send]")) elt.reset();
});

document.addEventListener("htmx:responseError", (event) => {
  const { xhr, requestConfig } = /** @type {CustomEvent} */ (event).detail;
  // A refresh that fails is soon made good by the next one, but a change that fails must be told.
  if (requestConfig.verb === "get") return;
  const ours = xhr.getResponseHeader("Content-Type") === "application/json";
  const textContent = ours ? JSON.parse(xhr.response).error : "That didn't go through. Please try again.";
  const notice = Object.assign(document.createElement("p"), { className: "notice error toast", role: "alert", textContent });
  document.body.append(notice);
  setTimeout(() => notice.remove(), 6000);
});
