// Draws a `sims.stepping.Board`. It knows no game, and every word that it is given stays text.

import { h } from "../../static/common.js";

/**
 * `live` holds the keys that can be clicked, `chosen` those that have been, and `lit` those to
 * point out. `inspect` is told of the piece under the pointer or the focus.
 */
export function drawBoard(board, { live = new Set(), chosen = [], lit = [], click, inspect }) {
  const states = (key) =>
    [live.has(key) && "live", chosen.includes(key) && "chosen", lit.includes(key) && "lit"];
  const clickable = (key) => live.has(key) || chosen.includes(key);
  const button = (key, label) => ({
    type: "button",
    "data-key": key,
    "aria-label": label,
    "aria-pressed": String(chosen.includes(key)),
    onclick: () => click(key),
  });

  function piece(each) {
    const attributes = {
      class: classes("piece", each.colour, each.face_down && "down", !each.name && "unknown", ...states(each.key)),
      onmouseenter: () => inspect(each),
      onfocus: () => inspect(each),
    };
    const parts = ["number", "name", "note", "text"]
      .filter((part) => each[part])
      .map((part) => h("span", { class: `piece-${part}` }, each[part]));
    const face = h("span", { class: "piece-face" }, parts);
    return clickable(each.key)
      ? h("button", { ...attributes, ...button(each.key, spoken(each)) }, face)
      : h("div", { ...attributes, role: "img", tabindex: "-1", "aria-label": spoken(each) }, face);
  }

  function place(each) {
    const words = ["title", "number", "note"]
      .filter((part) => each[part])
      .map((part) => h("span", { class: `place-${part}` }, each[part]));
    const attributes = { class: classes("place", `as-${each.look}`, each.colour, ...states(each.key)) };
    const pieces = h("div", { class: "pieces" }, each.pieces.map(piece));
    const label = [each.title, each.number, each.note].filter(Boolean).join(", ") || each.pieces[0]?.name || "Empty place";
    const drawn =
      each.look === "pile" && each.pieces.length
        ? h("details", attributes, h("summary", { class: "place-head" }, words), pieces)
        : h(
            "div",
            { ...attributes, role: "group", "aria-label": label },
            words.length ? h("div", { class: "place-head" }, words) : [],
            pieces,
            clickable(each.key) ? h("button", { class: "target", ...button(each.key, label) }) : [],
          );
    drawn.style.flexGrow = each.width;
    return drawn;
  }

  return h(
    "div",
    { class: classes("board", !board.rows.length && "bare") },
    h("div", { class: "counters" }, board.counters.map(counter)),
    board.rows.map((row) => h("div", { class: "board-row" }, row.map(place))),
  );
}

function counter({ name, value, most }) {
  const bar = h("span", { class: "counter-fill" });
  bar.style.width = `${Math.max(0, Math.min(1, value / most)) * 100}%`;
  return h(
    "div",
    { class: "counter" },
    h("span", { class: "counter-name" }, name),
    h("b", {}, String(value)),
    most ? [h("span", { class: "counter-name" }, `of ${most}`), h("span", { class: "counter-bar" }, bar)] : [],
  );
}

function spoken({ name, number, note, text, face_down }) {
  return [name || "Hidden", number, face_down && "face down", note, text].filter(Boolean).join(", ");
}

function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** The column beside the board: the whole text of one piece, and the game so far. */
export function sideColumn() {
  const detail = h("div", { class: "detail card" });
  const log = h("div", { class: "log", tabindex: "0", role: "region", "aria-label": "The game so far" });
  const element = h("aside", { class: "table-side" }, detail, h("div", { class: "log-card card" }, h("h3", {}, "The game so far"), log));

  function inspect(piece) {
    detail.replaceChildren(
      ...(piece
        ? [
            h("h3", {}, piece.name || "Hidden", piece.number ? h("span", { class: "badge" }, piece.number) : []),
            h("p", {}, piece.text || (piece.name ? "It has no text." : "You have not seen this one.")),
            h("p", { class: "note" }, [piece.face_down && "face down", piece.note].filter(Boolean).join(", ")),
          ]
        : [h("p", { class: "note" }, "Point at a card, or reach it with the arrow keys, to read it here.")]),
    );
  }

  /** The lines after the first `old` are the news. */
  function tell(lines, old) {
    const line = (text, index) => {
      const depth = Math.min(2, (text.length - text.trimStart().length) >> 1);
      return h("p", { class: classes(`depth-${depth}`, index >= old && "news") }, text.trim());
    };
    const drawn = lines.map(line).filter((each) => each.textContent);
    log.replaceChildren(...(drawn.length ? drawn : [h("p", { class: "note" }, "Nothing has happened yet.")]));
    log.scrollTop = log.scrollHeight;
  }

  inspect(null);
  return { element, inspect, tell };
}

/** Moves the focus to the nearest of `candidates` in an arrow key's direction. */
export function focusToward(key, candidates) {
  const [dx, dy] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
  const centre = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = centre(document.activeElement);
  let best = null;
  let nearest = Infinity;
  for (const candidate of candidates) {
    const [otherX, otherY] = centre(candidate);
    const ahead = (otherX - x) * dx + (otherY - y) * dy;
    const distance = ahead + 3 * Math.abs((otherX - x) * dy + (otherY - y) * dx);
    if (ahead > 4 && distance < nearest && candidate.checkVisibility()) [best, nearest] = [candidate, distance];
  }
  best?.focus();
}
