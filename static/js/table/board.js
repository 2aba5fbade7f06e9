// Moving the server's checkers about. It knows where the piles are and nothing of the rules.

import { all, one } from "../dom.js";

const SVG = "http://www.w3.org/2000/svg";
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} stack */
export const pile = (stack) => one(`.pile[data-stack="${stack}"]`);

/** @param {number} stack */
export const topChecker = (stack) => all("use", pile(stack)).at(-1);

/** @param {string} pieces */
export function draw(pieces) {
  one("#pieces").innerHTML = pieces;
}

/**
 * Move the top checker at once. The promise is for the animation, which nothing has to wait for.
 * @type {(from: number, to: number, milliseconds?: number) => Promise<void>}
 */
export async function move(from, to, milliseconds = 0) {
  const checker = topChecker(from);
  if (!checker) return;
  const start = checker.getBoundingClientRect();
  const flyer = milliseconds && !calm.matches && !document.hidden ? lift(checker) : null;
  checker.classList.remove("moved");
  checker.setAttribute("href", pile(to).dataset.shape ?? "");
  one("text", pile(to)).before(checker);
  for (const changed of [pile(from), pile(to)]) {
    const count = all("use", changed).length;
    one("text", changed).textContent = count > Number(changed.dataset.room) ? String(count) : "";
  }
  if (!flyer) return;
  const frames = [start, checker.getBoundingClientRect()].map((box) => ({
    translate: flyer.centredOn(box.x + box.width / 2, box.y + box.height / 2),
  }));
  await flyer.element.animate(frames, { duration: milliseconds, easing: "ease-in-out" }).finished;
  flyer.drop();
}

/**
 * A copy of the checker that floats over the page, while the checker itself is hidden.
 * @param {Element} checker
 */
export function lift(checker) {
  const size = checker.getBoundingClientRect().width / 0.94;
  const element = document.createElementNS(SVG, "svg");
  Object.entries({ class: "flying", viewBox: "-50 -50 100 100", width: size, height: size }).forEach(([name, value]) =>
    element.setAttribute(name, String(value)),
  );
  const copy = element.appendChild(/** @type {Element} */ (checker.cloneNode()));
  copy.setAttribute("href", "#checker");
  document.body.append(element);
  checker.classList.add("lifted");
  return {
    element,
    /** @type {(x: number, y: number) => string} */
    centredOn: (x, y) => `${x - size / 2}px ${y - size / 2}px`,
    drop() {
      element.remove();
      checker.classList.remove("lifted");
    },
  };
}
