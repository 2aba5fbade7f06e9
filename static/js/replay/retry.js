// Playing a blunder's roll again, with the table's own hand.

import { one } from "../dom.js";
import { Draft } from "../table/draft.js";
import { Hand } from "../table/hand.js";
import { shortcut } from "../table/shortcuts.js";

const [undo, confirm] = /** @type {HTMLButtonElement[]} */ ([one("#undo"), one("[data-choice=play]")]);
const draft = new Draft(JSON.parse(one("#turn").textContent ?? ""));
const hand = new Hand(() => {
  undo.disabled = !draft.gestures.length;
  confirm.disabled = !draft.complete;
  confirm.value = JSON.stringify(draft.moves);
});

undo.addEventListener("click", () => hand.undo());
document.addEventListener("keydown", shortcut);
hand.begin(draft);
