// Entering a result by tapping names. The form works without this, by typing them.

import { all, clicked, one } from "../dom.js";

const form = /** @type {HTMLFormElement} */ (one("#entry"));
const fields = /** @type {HTMLInputElement[]} */ (all("[name^=side]", form));

/** @param {HTMLInputElement} field */
const team = (field) => field.value.split(" + ").map((name) => name.trim()).filter(Boolean);

function markSeated() {
  const seated = fields.flatMap(team);
  for (const button of all("[data-name]", form)) button.ariaPressed = String(seated.includes(button.dataset.name ?? ""));
}

/** Seats a name on the first side with room or, if it has a seat, takes it off. @param {string} name */
function toggle(name) {
  const sizes = String(new FormData(form).get("shape")).split(" ").map(Number);
  const own = fields.find((field) => team(field).includes(name));
  const free = fields.find((field, side) => team(field).length < (sizes[side] || 1));
  if (own) own.value = team(own).filter((other) => other !== name).join(" + ");
  else if (free) free.value = [...team(free), name].join(" + ");
  markSeated();
}

form.addEventListener("input", markSeated);
form.addEventListener("click", (event) => {
  const name = clicked(event, "[data-name]")?.dataset.name;
  if (name) toggle(name);
});
all("#tapping").forEach((part) => (part.hidden = false));
markSeated();
