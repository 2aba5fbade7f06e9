// What every page does.

import "./forms.js";
import "./times.js";
import { all, clicked, one } from "./dom.js";
import { keyFrom } from "./fair/signing.js";
import { canHoldKeys, forgetKey, heldKey, signIn, stored } from "./identity.js";
import { Socket } from "./socket.js";

const page = document.body.dataset;

document.addEventListener("click", (event) => {
  const button = clicked(event, "[data-copy]");
  if (!button) return;
  const field = /** @type {HTMLInputElement} */ (one(`#${button.dataset.copy}`));
  field.select();
  navigator.clipboard?.writeText(field.value).then(() => (button.textContent = "Copied"));
});

// htmx binds its triggers at this event, and the socket fires them as soon as it opens.
document.addEventListener("DOMContentLoaded", () => {
  if (page.socket && (page.player || page.watch)) new Socket(() => page.socket ?? "");
});

/** @param {string} selector */
const reveal = (selector) => all(selector).forEach((notice) => (notice.hidden = false));

/**
 * While this cookie names the session's key, the server starts no match and leads to the key page instead.
 * @param {boolean} lost
 */
const reportLoss = (lost) => (document.cookie = `keyless=${page.key}; path=/; samesite=lax${lost ? "" : "; max-age=0"}`);

async function recognise() {
  const able = await canHoldKeys;
  const lost = Boolean(page.key) && !(able && (await heldKey(page.key ?? "")));
  reportLoss(lost);
  if (!able) return reveal(isSecureContext ? "#old-browser" : "#no-crypto");
  if (document.querySelector(".notice.forget-key")) forgetKey();
  if (lost) return reveal("#key-missing");
  // Storage can be cleared under an open page too.
  addEventListener("submit", () => page.key && !stored.get("key") && reportLoss(true), { capture: true });
  // The key outlives the session's cookie. One try a tab, in case the site doesn't know it or cookies are blocked.
  const secret = stored.get("key");
  if (!secret || page.player || sessionStorage.getItem("gammonchain.tried")) return;
  sessionStorage.setItem("gammonchain.tried", "yes");
  await signIn(await keyFrom(secret)).then(() => location.reload(), console.info);
}

recognise();
