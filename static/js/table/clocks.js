// Counts down between frames. The server keeps the real time.

import { all, one } from "../dom.js";

/** @import { Frame } from "./frame.js" */

const LOW = 15_000;
/** @type {Frame | undefined} */
let frame;
let received = 0;

/** @param {number} milliseconds */
function minutes(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function tick() {
  if (!frame) return;
  const { clock, countdown } = frame;
  const elapsed = performance.now() - received;
  for (const face of clock ? all(".clock") : []) {
    const side = Number(face.closest("section")?.dataset.side);
    const running = clock?.running === side;
    const delay = running ? clock.delay - elapsed : 0;
    const bank = (clock?.banks[side] ?? 0) + Math.min(0, delay);
    face.classList.toggle("running", running);
    face.classList.toggle("low", bank < LOW);
    one(".bank", face).textContent = minutes(bank);
    one(".delay", face).textContent = delay > 0 ? `+${Math.ceil(delay / 1000)} s` : "";
  }
  const left = countdown ? countdown.left - elapsed : 0;
  one("#countdown").hidden = !countdown;
  one("#countdown").textContent = countdown && `${countdown.label} ${minutes(left)}`;
}

/** @param {Frame} latest */
export function setClocks(latest) {
  [frame, received] = [latest, performance.now()];
  tick();
}

setInterval(tick, 200);
