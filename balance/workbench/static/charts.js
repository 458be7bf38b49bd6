// Small SVG charts of the game's own figures, with the compared version dashed or paler.

import {capital, h, svg} from "./common.js";

const [WIDTH, HEIGHT] = [340, 176];
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#5d3a9b", "#6b6b6b"];

export const colourAt = (place) => COLOURS[Math.max(0, place) % COLOURS.length];

const scale = (low, high, from, to) => (value) => from + ((value - low) / (high - low || 1)) * (to - from);

function ticks(low, high, most) {
  const rough = (high - low || 1) / most, power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((each) => each * power).find((each) => each >= rough), first = Math.ceil(low / step);
  return Array.from({length: Math.floor(high / step + 1e-9) - first + 1}, (_, at) => Number(((first + at) * step).toPrecision(10)));
}

const inUnit = (value, unit) => (unit === "number" ? String(Number(value.toPrecision(3))) : `${Number((100 * value).toFixed(0))}${unit === "share" ? "%" : ""}`);

// `colourOf(name, place)` gives a series its colour, and `beforeName` is the other version's.
export function chart(now, before, colourOf, beforeName) {
  const colours = new Map(now.series.map((one, at) => [one.name, colourOf(one.name, at)]));
  const key = (colour, words, dashed) => h("li", {}, svg("svg", {viewBox: "0 0 18 8", width: 18, height: 8},
    svg("line", {x1: 0, x2: 18, y1: 4, y2: 4, stroke: colour, "stroke-width": dashed ? 1.5 : 3, "stroke-dasharray": dashed && "4 3"})), words);
  return h("figure", {}, h("h3", {}, now.title),
    (now.x ? curves : bars)(now, before, colours),
    h("ul", {class: "legend"}, now.series.map((one) => key(colours.get(one.name), capital(one.name))), before && key("#566270", capital(beforeName), true)),
    h("figcaption", {}, now.caption));
}

function curves(now, before, colours) {
  const charts = before ? [now, before] : [now];
  const values = charts.flatMap((each) => each.series.flatMap((one) => [...one.values, ...one.high])).filter((value) => value !== null);
  const xs = charts.flatMap((each) => each.x);
  const [left, right, low, high] = [Math.min(...xs), Math.max(...xs), Math.min(0, ...values), Math.max(...values)];
  const x = scale(left, right, 32, WIDTH - 8), y = scale(low, high, HEIGHT - 32, 8);
  const points = (along, series) => series.flatMap((value, at) => (value === null ? [] : [`${x(along[at]).toFixed(1)},${y(value).toFixed(1)}`]));
  const line = (along, one, more) => svg("polyline", {points: points(along, one.values).join(" "), fill: "none", stroke: colours.get(one.name) ?? "#999", "stroke-linejoin": "round", ...more});
  return svg("svg", {viewBox: `0 0 ${WIDTH} ${HEIGHT}`, class: "chart", role: "img", "aria-label": now.title},
    ticks(low, high, 4).map((value) => [
      svg("line", {class: "rule-line", x1: x(left), x2: x(right), y1: y(value), y2: y(value)}),
      svg("text", {x: x(left) - 6, y: y(value) + 4, "text-anchor": "end"}, inUnit(value, now.unit))]),
    ticks(left, right, 8).filter(Number.isInteger).map((value) => svg("text", {x: x(value), y: HEIGHT - 18, "text-anchor": "middle"}, String(value))),
    svg("text", {x: x((left + right) / 2), y: HEIGHT - 3, "text-anchor": "middle"}, now.x_label),
    now.series.map((one) => svg("polygon", {points: [...points(now.x, one.low), ...points(now.x, one.high).reverse()].join(" "), fill: colours.get(one.name), opacity: 0.1})),
    before?.series.map((one) => line(before.x, one, {"stroke-width": 1.5, "stroke-dasharray": "4 3"})),
    now.series.map((one) => line(now.x, one, {"stroke-width": 2.5})));
}

function bars(now, before, colours) {
  const values = [now, before].flatMap((each) => each?.series.flatMap((one) => [...one.values, ...one.high]) ?? []);
  const x = scale(Math.min(0, ...values), Math.max(...values), 0, WIDTH - 44), group = 20 + 16 * now.series.length;
  const labels = now.labels.slice(0, 8);
  return svg("svg", {viewBox: `0 0 ${WIDTH} ${labels.length * group}`, class: "chart", role: "img", "aria-label": now.title},
    labels.map((label, row) => [
      svg("text", {x: 0, y: row * group + 12}, capital(label)),
      now.series.map((one, at) => {
        const [value, top] = [one.values[row], row * group + 18 + 16 * at];
        const was = before?.series.find((each) => each.name === one.name)?.values[before.labels.indexOf(label)];
        return value !== null && [
          svg("rect", {x: Math.min(x(0), x(value)), y: top, width: Math.abs(x(value) - x(0)), height: 12, rx: 2, fill: colours.get(one.name)}),
          one.high[row] != null && svg("line", {x1: x(one.low[row]), x2: x(one.high[row]), y1: top + 6, y2: top + 6, stroke: "#1c2530"}),
          was != null && svg("line", {x1: x(was), x2: x(was), y1: top - 2, y2: top + 14, stroke: "#1c2530", "stroke-width": 1.5, "stroke-dasharray": "4 2"}),
          svg("text", {x: x(Math.max(value, was ?? 0, one.high[row] ?? 0)) + 5, y: top + 10}, inUnit(value, now.unit))];
      })]));
}

// A share on a line from 0% to 100%, with its range, what it was, and the range that is wanted.
export function gauge({now, before, fair}, colour, target) {
  const at = (value) => `${(100 * value).toFixed(2)}%`;
  const band = (low, high, more) => svg("rect", {x: at(low), width: at(high - low), ...more});
  return svg("svg", {class: "gauge", height: 16, "aria-hidden": true},
    band(0, 1, {y: 5, height: 6, rx: 3, fill: "#e6eaee"}),
    target && fair == null && band(...target, {y: 0, height: 16, fill: "#1b7f4b", opacity: 0.14}),
    fair != null && svg("line", {x1: at(fair), x2: at(fair), y1: 0, y2: 16, stroke: "#9aa5b1"}),
    now.value !== null && [
      band(now.low, now.high, {y: 3, height: 10, rx: 3, fill: colour, opacity: 0.35}),
      before && before.value !== null && svg("circle", {cx: at(before.value), cy: 8, r: 4, fill: "#fff", stroke: "#566270", "stroke-width": 1.5}),
      svg("circle", {cx: at(now.value), cy: 8, r: 5, fill: colour})]);
}

// A difference and its range, either side of no change. `reach` is the largest that has room.
export function swing({value, low, high, direction}, reach) {
  const at = (each) => `${(50 + (48 * each) / reach).toFixed(2)}%`, colour = direction ? "#005f96" : "#8b96a3";
  return svg("svg", {class: "swing", height: 18, "aria-hidden": true},
    svg("line", {x1: "50%", x2: "50%", y1: 0, y2: 18, stroke: "#c3cbd4"}),
    svg("line", {x1: at(low), x2: at(high), y1: 9, y2: 9, stroke: colour, "stroke-width": 3, opacity: 0.45, "stroke-linecap": "round"}),
    svg("circle", {cx: at(value), cy: 9, r: 4.5, fill: colour}));
}
