// What every page does.

import { all, clicked, one } from "./dom.js";
import { hasCrypto, keyFrom } from "./fair/signing.js";
import { heldKey, signIn, stored } from "./identity.js";
import { Socket } from "./socket.js";

const page = document.body.dataset;

document.addEventListener("click", (event) => {
  const button = clicked(event, "[data-copy]");
  if (!button) return;
  const field = /** @type {HTMLInputElement} */ (one(`#${button.dataset.copy}`));
  field.select();
  navigator.clipboard?.writeText(field.value).then(() => (button.textContent = "Copied"));
});

document.addEventListener("htmx:afterRequest", ({ target }) => {
  if (target instanceof HTMLFormElement && "clearOnSend" in target.dataset) target.reset();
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

// htmx binds its triggers at this event, and the socket fires them as soon as it opens.
document.addEventListener("DOMContentLoaded", () => {
  if (page.socket && (page.player || page.watch)) new Socket(() => page.socket ?? "");
});

/** @param {string} selector */
const reveal = (selector) => all(selector).forEach((notice) => (notice.hidden = false));

async function recognise() {
  if (!(await hasCrypto)) return reveal(isSecureContext ? "#old-browser" : "#no-crypto");
  if (page.key && !(await heldKey(page.key))) return reveal("#key-missing");
  // The key outlives the session's cookie. One try a tab, in case the site doesn't know it or cookies are blocked.
  const secret = stored.get("key");
  if (!secret || page.player || sessionStorage.getItem("gammonchain.tried")) return;
  sessionStorage.setItem("gammonchain.tried", "yes");
  await signIn(await keyFrom(secret)).then(() => location.reload(), console.info);
}

recognise();
