import { all, confirmed, one } from "../dom.js";
import { canHoldKeys, heldKey, stored } from "../identity.js";
import { offerCollecting, offerMaking, offerRestoring } from "./entering.js";
import { scanned } from "./handover.js";
import { offerSaving } from "./saving.js";

const opener = scanned();
if (opener) history.replaceState(null, "", location.pathname + location.search);
addEventListener("hashchange", () => scanned() && location.reload());

for (const form of all("#sign-out, #close")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await confirmed(one("button", form))) /** @type {HTMLFormElement} */ (form).submit();
  });
}

// Going back after signing out must not show the recovery code to the computer's next user.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

if (await canHoldKeys) {
  const key = await heldKey(document.body.dataset.key ?? "");
  if (key) {
    one("#occupied").hidden = !opener;
    // Another tab has signed out, or in as somebody else, and this one mustn't go on offering the old key.
    addEventListener("storage", () => stored.get("key") !== key.secret && location.reload());
    await offerSaving(key.secret);
    // Asked here and not as the key is stored, since the page that follows would take Firefox's question away.
    navigator.storage?.persist();
  } else {
    if (opener) offerCollecting(opener);
    else offerMaking();
    offerRestoring();
  }
}
