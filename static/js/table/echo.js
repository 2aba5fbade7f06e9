// A press that hands the turn over can bring another button under the pointer: the next player's Double on one
// device, or Take against a bot. The second half of a double click or tap must not press it.

const HANDING_OVER = ["play", "double"];
const [SOON, NEAR] = [350, 24];

/** @type {MouseEvent | null} */
let handedOver = null;

/** @type {(click: MouseEvent, button: HTMLElement) => boolean} */
export function isEcho(click, button) {
  const first = handedOver;
  if (first && click.timeStamp - first.timeStamp < SOON && Math.hypot(click.x - first.x, click.y - first.y) < NEAR) return true;
  handedOver = HANDING_OVER.includes(button.dataset.choice ?? "") ? click : null;
  return false;
}
