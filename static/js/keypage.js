import { all, confirmed, one } from "./dom.js";
import { recoveryCode, secretFrom } from "./fair/recovery.js";
import { keyFrom } from "./fair/signing.js";
import { canHoldKeys, heldKey, ownKey, signIn, stored } from "./identity.js";

/** @type {(selector: string, field: string, handle: (value: string) => Promise<void>) => void} */
function offer(selector, field, handle) {
  const form = document.querySelector(selector);
  if (!(form instanceof HTMLFormElement)) return;
  form.hidden = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    one("button", form).toggleAttribute("disabled", true);
    try {
      await handle(String(new FormData(form).get(field)));
      // Asks the browser not to clear the key when it is short of space.
      navigator.storage?.persist();
      location.reload();
    } catch (error) {
      Object.assign(one("[role=alert]", form), { hidden: false, textContent: /** @type {Error} */ (error).message });
      one("button", form).toggleAttribute("disabled", false);
    }
  });
}

/** @param {string} secret */
async function showRecovery(secret) {
  const code = await recoveryCode(secret);
  one("#code").textContent = code;
  one("#download").setAttribute("href", `data:text/plain,${code}`);
  const next = new URLSearchParams(location.search).get("next") ?? "";
  if (/^\/\w[\w/-]*$/.test(next)) one("#onward").setAttribute("href", next);
  // Later visits keep it folded away, since the page may be opened on a shared screen or a stream.
  one("#recovery details").toggleAttribute("open", location.hash === "#new");
  history.replaceState(null, "", location.pathname + location.search);
  one("#recovery").hidden = false;
}

if (await canHoldKeys) {
  const key = await heldKey(document.body.dataset.key ?? "");
  if (key) await showRecovery(key.secret);
  else {
    // The key is stored before the server hears of it, so a lost reply can't orphan the name.
    offer("#make", "name", async (name) => {
      await signIn(await ownKey("key"), name).catch((error) => {
        // Its account may have been closed from another device, which would otherwise bar this one for good.
        one("#forget").hidden = error.cause !== 403;
        throw error;
      });
      history.replaceState(null, "", "#new");
    });
    document.querySelector("#forget")?.addEventListener("click", async () => {
      if (!(await confirmed(one("#forget")))) return;
      stored.forget("key");
      location.reload();
    });
    offer("#restore", "code", async (code) => {
      const secret = await secretFrom(code);
      await signIn(await keyFrom(secret));
      stored.set("key", secret);
    });
  }
}

for (const form of all("#sign-out, #close")) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await confirmed(one("button", form))) /** @type {HTMLFormElement} */ (form).submit();
  });
}

// Going back after signing out must not show the recovery code to the computer's next user.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
