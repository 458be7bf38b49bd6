// The chance of winning at each step of a game.

import { svg } from "../../static/common.js";

const HEIGHT = 80;
const [LEFT, RIGHT, TOP, BOTTOM] = [40, 10, 8, 8];

/** `chances` has `{wins, games}` for the steps that are known so far. */
export function drawCurve(chances, last, step, width, goTo) {
  const x = (at) => LEFT + ((width - LEFT - RIGHT) * at) / Math.max(last, 1);
  const y = (share) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - share);
  const known = [...chances].sort(([a], [b]) => a - b);
  const points = known.map(([at, { wins, games }]) => `${x(at)},${y(wins / games)}`);
  const floor = known.length ? [`${x(known.at(-1)[0])},${y(0)}`, `${x(known[0][0])},${y(0)}`] : [];
  const here = chances.get(step);
  return svg(
    "svg",
    {
      width,
      height: HEIGHT,
      role: "img",
      "aria-label": "The chance of winning, move by move",
      onclick: (event) => {
        const across = event.clientX - event.currentTarget.getBoundingClientRect().x;
        goTo(Math.round(((across - LEFT) / (width - LEFT - RIGHT)) * last));
      },
    },
    [0, 0.5, 1].flatMap((share) => [
      svg("line", { class: "curve-rule", x1: LEFT, x2: width - RIGHT, y1: y(share), y2: y(share) }),
      svg("text", { x: LEFT - 6, y: y(share) + 4, "text-anchor": "end" }, `${100 * share}%`),
    ]),
    svg("polygon", { class: "curve-area", points: [...points, ...floor].join(" ") }),
    svg("polyline", { class: "curve-line", points: points.join(" ") }),
    svg("line", { class: "curve-now", x1: x(step), x2: x(step), y1: TOP, y2: y(0) }),
    here ? svg("circle", { class: "curve-dot", cx: x(step), cy: y(here.wins / here.games), r: 4 }) : [],
  );
}

/** About `most` steps, evenly spread, in an order that sharpens the curve as they come. */
export function stepsToMeasure(last, most) {
  const steps = new Set([0, last]);
  for (let parts = 2; parts <= most; parts *= 2) {
    for (let part = 1; part < parts; part += 2) steps.add(Math.round((last * part) / parts));
  }
  return [...steps];
}
