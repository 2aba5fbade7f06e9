import { all, confirmed, one } from "./dom.js";
import { recoveryCode, secretFrom } from "./fair/recovery.js";
import { hasCrypto, keyFrom } from "./fair/signing.js";
import { heldKey, ownKey, signIn, stored } from "./identity.js";

/** @type {(selector: string, field: string, handle: (value: string) => Promise<void>) => void} */
function offer(selector, field, handle) {
  const form = document.querySelector(selector);
  if (!(form instanceof HTMLFormElement)) return;
  form.hidden = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await handle(String(new FormData(form).get(field)));
      // Asks the browser not to clear the key when it is short of space.
      navigator.storage?.persist();
      location.reload();
    } catch (error) {
      Object.assign(one("[role=alert]", form), { hidden: false, textContent: /** @type {Error} */ (error).message });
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

if (document.querySelector(".notice.closed")) stored.forget("key");

if (await hasCrypto) {
  const key = await heldKey(document.body.dataset.key ?? "");
  if (key) await showRecovery(key.secret);
  else {
    // The key is stored before the server hears of it, so a lost reply can't orphan the name.
    offer("#make", "name", async (name) => {
      await signIn(await ownKey("key"), name);
      history.replaceState(null, "", "#new");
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
    if (!(await confirmed(one("button", form)))) return;
    // Closing can be refused, and then the key is still needed.
    if (form.id === "sign-out") stored.forget("key");
    /** @type {HTMLFormElement} */ (form).submit();
  });
}
