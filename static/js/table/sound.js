// Short wooden knocks, made on the spot so that there are no files to load.

import { prefers } from "./preferences.js";

/** Each knock's start in seconds, and its pitch. */
const KNOCKS = {
  move: [[0, 520]],
  hit: [[0, 300], [0.06, 420]],
  dice: [[0, 900], [0.05, 1150], [0.12, 800]],
  turn: [[0, 660], [0.13, 880]],
};

/** @type {AudioContext | undefined} */
let context;

/** @param {keyof typeof KNOCKS} name */
export function sound(name) {
  // Browsers allow sound only after the page has been touched.
  if (!prefers("sound") || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  for (const [after, frequency] of KNOCKS[name]) {
    const start = context.currentTime + after;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const fade = new GainNode(context, { gain: 0 });
    fade.gain.setValueAtTime(0.16, start).exponentialRampToValueAtTime(0.001, start + 0.09);
    tone.connect(fade).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.1);
  }
}
