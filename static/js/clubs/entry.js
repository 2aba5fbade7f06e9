// Entering a result by tapping names. The form works without this, by typing them.

import { all, clicked, one } from "../dom.js";

const form = /** @type {HTMLFormElement} */ (one("#entry"));
const fields = /** @type {HTMLInputElement[]} */ (all("[name^=side]", form));
const shapes = /** @type {HTMLInputElement[]} */ (all("[name=shape]", form));
const search = /** @type {HTMLInputElement} */ (one("#find"));
const names = one("#names");
const regulars = names.innerHTML;
// Until a shape is chosen, it follows what is typed.
let chosen = false;

/** @param {HTMLInputElement} field */
const team = (field) => field.value.split(" + ").map((name) => name.trim()).filter(Boolean);

function markSeated() {
  const seated = fields.flatMap(team);
  for (const button of all("[data-name]", form)) button.ariaPressed = String(seated.includes(button.dataset.name ?? ""));
}

/** Seats a name on the first side with room. @param {string} name */
function seat(name) {
  const sizes = (shapes.find((shape) => shape.checked)?.value ?? "").split(" ").map(Number);
  const free = fields.find((field, side) => team(field).length < (sizes[side] || 1));
  if (free) free.value = [...team(free), name].join(" + ");
}

/** @param {string} name */
function toggle(name) {
  const own = fields.find((field) => team(field).includes(name));
  if (own) own.value = team(own).filter((other) => other !== name).join(" + ");
  else seat(name);
  if (search.value) {
    search.dispatchEvent(new CustomEvent("htmx:abort", { bubbles: true, detail: { elt: search } }));
    search.value = "";
    names.innerHTML = regulars;
    search.focus();
  }
  markSeated();
}

function reseat() {
  const seated = fields.flatMap(team);
  for (const field of fields) field.value = "";
  seated.forEach(seat);
  // The points and ties of a row that is now empty belong to nobody.
  for (const row of all(".club-side:has([name^=side]:placeholder-shown):nth-child(n + 3)")) {
    for (const field of all("input", row)) Object.assign(field, field.matches("[type=checkbox]") ? { checked: false } : { value: "" });
  }
}

function followTyping() {
  const sizes = fields.map((field) => field.value.split("+").filter((name) => name.trim()).length).filter(Boolean);
  if (sizes.length < 2) return;
  const fitting = shapes.find((shape) => shape.value === sizes.join(" ")) ?? shapes[shapes.length - 1];
  fitting.checked = true;
}

form.addEventListener("input", ({ target }) => {
  if (shapes.some((shape) => shape === target)) {
    chosen = true;
    reseat();
  } else if (!chosen && fields.some((field) => field === target)) followTyping();
  markSeated();
});
form.addEventListener("click", (event) => {
  const name = clicked(event, "[data-name]")?.dataset.name;
  if (name) toggle(name);
});
names.addEventListener("htmx:afterSwap", markSeated);
search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const found = all("[data-name]", names);
  if (found.length === 1 && search.value) found[0].click();
});
Object.assign(one("#tapping"), { hidden: false, disabled: false });
markSeated();
