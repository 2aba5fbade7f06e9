// Stepping through a replay without reloading it. Every step is also a plain link.

import { all, clicked, one } from "../dom.js";
import { failed, fetchText, madeGood } from "../failures.js";

const SWIPE = 40;
const replay = one("#replay");
const moves = all(".record a");
const numbers = moves.map((link) => Number(link.dataset.to));
let at = Number(replay.dataset.at);
let fetching = false;

/** @param {number} number */
const address = (number) => `${replay.dataset.address}/${number}${location.search}`;

/** @type {(links: HTMLElement[], way: number) => number} */
function nearest(links, way) {
  const onward = links.map((link) => Number(link.dataset.to)).filter((number) => (number - at) * way > 0);
  return onward.at(way > 0 ? 0 : -1) ?? at;
}

/** @type {Record<string, () => number>} */
const steps = {
  first: () => numbers[0],
  previous: () => nearest(moves, -1),
  next: () => nearest(moves, 1),
  last: () => numbers[numbers.length - 1],
};

/** @param {number} number */
async function go(number) {
  if (number === at) return;
  at = number;
  mark();
  await show();
}

async function show() {
  // A held key outruns the network, so only the latest position is fetched.
  if (fetching) return;
  fetching = true;
  try {
    for (let shown = -1; shown !== at; ) {
      shown = at;
      one("#position").innerHTML = await fetchText(address(shown), { headers: { "HX-Request": "true" } });
    }
  } catch (error) {
    return failed(show, /** @type {Error} */ (error).message, show);
  } finally {
    fetching = false;
  }
  madeGood(show);
  one("#announcer").textContent = one("#said").textContent;
  history.replaceState(null, "", address(at));
}

function mark() {
  for (const link of all("[data-step]")) link.setAttribute("href", address(steps[link.dataset.step ?? ""]()));
  const place = numbers.findIndex((number) => number >= at);
  for (const link of all(".record a:not([tabindex])")) {
    link.removeAttribute("aria-current");
    link.tabIndex = -1;
  }
  moves[place].setAttribute("aria-current", "step");
  moves[place].removeAttribute("tabindex");
  const list = one(".record ol");
  list.scrollTop = moves[place].offsetTop - 4 * moves[place].offsetHeight;
  const x = `${(100 * place) / Math.max(1, numbers.length - 1)}%`;
  for (const [name, value] of Object.entries({ x1: x, x2: x, visibility: "visible" })) {
    document.querySelector("#cursor")?.setAttribute(name, value);
  }
}

replay.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const [link, graph] = [clicked(event, "[data-step], [data-to]"), clicked(event, "#chances")];
  if (link) {
    event.preventDefault();
    go(link.dataset.step ? steps[link.dataset.step]() : Number(link.dataset.to));
    if (link.dataset.to) one(".diagram").scrollIntoView({ block: "nearest" });
  } else if (graph) {
    const { x, width } = graph.getBoundingClientRect();
    go(numbers[Math.round(((event.clientX - x) / width) * (numbers.length - 1))] ?? at);
  }
});

replay.addEventListener("pointerdown", (down) => {
  if (!clicked(down, ".stage")) return;
  const gesture = new AbortController();
  addEventListener("pointercancel", () => gesture.abort(), { signal: gesture.signal });
  /** @param {PointerEvent} up */
  const release = (up) => {
    gesture.abort();
    if (Math.abs(up.clientX - down.clientX) > SWIPE) go(nearest(moves, down.clientX - up.clientX));
  };
  addEventListener("pointerup", release, { signal: gesture.signal });
});

document.addEventListener("keydown", (event) => {
  // Some keyboards need AltGr for the brackets.
  if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph")) return;
  const stops = event.shiftKey ? all(".record :is(.error, .blunder)") : moves;
  const games = all(".record .heading + li a");
  /** @type {Record<string, () => number>} */
  const keys = {
    ArrowLeft: () => nearest(stops, -1),
    ArrowRight: () => nearest(stops, 1),
    "[": () => nearest(games, -1),
    "]": () => nearest(games, 1),
    Home: steps.first,
    End: steps.last,
  };
  if (event.key.toLowerCase() === "f") one("#flip").click();
  if (!keys[event.key]) return;
  event.preventDefault();
  go(keys[event.key]());
});

mark();
