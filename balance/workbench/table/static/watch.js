// The Watch tab: any game of the study's sweep, a move at a time, over its chance of winning.

import { field, h, post } from "../../static/common.js";
import { drawBoard, focusToward, sideColumn } from "./board.js";
import { drawCurve, stepsToMeasure } from "./curve.js";
import { button, following, mistakeWarning, onKeys, percent, problem, select, starter, waiting } from "./forms.js";

const CURVE_POINTS = 64;
const PACE_MS = 700;

export function mount(panel) {
  const form = h("form", { class: "table-tools row watch-form" });
  const status = h("div", { class: "table-status" });
  const stage = h("div", {});
  const root = h("div", { class: "table-tab", id: "watch", tabindex: "-1" }, form, status, stage);
  const deal = starter("watch", status);
  let [viewer, run] = [null, null];
  const number = h("input", { type: "number", min: "0", step: "1", value: "0", required: "" });

  async function refresh() {
    if (!viewer) stage.replaceChildren(waiting("Reading the sweep."));
    try {
      const [runs, game] = await Promise.all([post("table/watch/offers", {}), post("table/watch/show", {})]);
      run = select(runs.map(({ title }) => [title, title]), run?.value ?? game?.title);
      if (game && !viewer) number.value = game.number;
      form.replaceChildren(field("Games of", run), field("Game number", number), h("button", { type: "submit", class: "primary" }, "Watch"), mistakeWarning());
      show(game);
    } catch (failure) {
      stage.replaceChildren(problem(failure));
    }
  }

  function show(game) {
    const step = game && viewer?.game.stamp === game.stamp ? viewer.step() : 0;
    viewer?.stop();
    viewer = game && view(game, step, () => tab.isShown());
    const empty = "Choose a cell of the sweep and a game's number, counted from 0. The report names games worth watching.";
    stage.replaceChildren(viewer?.element ?? h("p", { class: "empty" }, empty));
  }

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const game = await deal({ run: run.value, number: Number(number.value) });
    if (game) {
      show(game);
      viewer.focus();
    }
  });
  onKeys(root, (event) => viewer?.press(event));

  panel.append(root);
  const tab = following(refresh);
  return {
    hidden: tab.hidden,
    shown() {
      tab.shown();
      viewer?.measure();
    },
  };
}

function view(game, firstStep, isShown) {
  const last = game.steps.length;
  const [side, chances, plan] = [sideColumn(), new Map(), stepsToMeasure(last, CURVE_POINTS)];
  const [table, told, trouble] = [h("div", { class: "board-holder" }), h("div", { class: "asking", role: "status" }), h("div", {})];
  const [curve, figure] = [h("div", { class: "curve" }), h("p", { class: "note" })];
  const slider = h("input", { type: "range", min: "0", max: String(last), "aria-label": "Move", oninput: () => goTo(Number(slider.value)) });
  const next = button("Next", () => goTo(step + 1), { class: "primary" });
  const running = button("Run", toggle);
  let [step, drawn, timer] = [firstStep, null, null];
  let [isStopped, isFetching, isMeasuring] = [false, false, false];
  const ask = (what, at) => post(`table/watch/${what}`, { stamp: game.stamp, step: at });

  function goTo(wanted) {
    step = slider.value = Math.max(0, Math.min(last, wanted));
    drawChance();
    fetchBoard();
    measure();
  }

  /** One request at a time, always for the step that is wanted now. */
  async function fetchBoard() {
    if (isFetching) return;
    isFetching = true;
    try {
      while (drawn !== step && !isStopped) {
        const at = step;
        drawStep(at, await ask("board", at));
      }
    } catch (failure) {
      trouble.replaceChildren(problem(failure));
    }
    isFetching = false;
  }

  function drawStep(at, board) {
    const coming = game.steps[at];
    const who = coming && `${coming.seat ? "The opponent, " : game.bots.length > 1 ? "The player, " : "The bot, "}${game.bots[coming.seat]},`;
    table.replaceChildren(drawBoard(board, { lit: coming?.move.clicks, inspect: side.inspect }));
    told.className = coming ? "asking" : `asking ending ${game.ending.won ? "won" : "lost"}`;
    told.replaceChildren(
      h("h2", {}, coming ? coming.move.words : game.ending.words),
      h("p", { class: "note" }, coming ? `${who} is about to make move ${at + 1} of ${last}.` : `The end of game ${game.number}.`),
    );
    side.tell(game.lines.slice(0, coming?.lines), game.steps[at - 1]?.lines ?? 0);
    drawn = at;
  }

  async function measure() {
    if (isMeasuring) return;
    isMeasuring = true;
    try {
      const missing = () => [step, ...plan].find((at) => !chances.has(at));
      for (let at = missing(); at !== undefined && !isStopped && isShown(); at = missing()) {
        chances.set(at, await ask("chance", at));
        drawChance();
      }
    } catch (failure) {
      trouble.replaceChildren(problem(failure));
    }
    isMeasuring = false;
  }

  function drawChance() {
    const here = chances.get(step);
    const left = plan.filter((at) => !chances.has(at)).length;
    curve.replaceChildren(drawCurve(chances, last, step, curve.clientWidth || 600, goTo));
    curve.setAttribute("aria-busy", String(left > 0));
    figure.replaceChildren(
      h("b", { class: "chance" }, here ? percent(here) : "…"),
      game.bots.length > 1 ? " is the player's chance of winning" : " is the chance of winning",
      here && step < last ? `: played on from here with new luck, ${here.wins} of ${here.games} games were won.` : "",
      left ? " The curve is still sharpening." : "",
    );
  }

  function toggle() {
    clearInterval(timer);
    timer = timer ? null : setInterval(() => (step < last && isShown() ? goTo(step + 1) : toggle()), PACE_MS);
    running.textContent = timer ? "Pause" : "Run";
  }

  const sizing = new ResizeObserver(() => requestAnimationFrame(drawChance));
  sizing.observe(curve);
  const controls = [button("First", () => goTo(0)), button("Back", () => goTo(step - 1)), next, button("Last", () => goTo(last)), running];
  const element = h(
    "div",
    { class: "table-grid" },
    h(
      "div",
      { class: "table-main" },
      game.is_stale ? h("p", { class: "warning" }, "This game has the cards and rules from before your last edits. Press Watch to see it with those.") : [],
      h("div", { class: "prompt card" }, told, h("div", { class: "moves" }, controls)),
      trouble,
      table,
      h("div", { class: "card chances" }, figure, curve, slider),
    ),
    side.element,
  );
  queueMicrotask(() => goTo(step));
  return {
    game,
    element,
    measure,
    step: () => step,
    focus: () => next.focus({ preventScroll: true }),
    stop() {
      isStopped = true;
      clearInterval(timer);
      sizing.disconnect();
    },
    press({ key, target }) {
      if (key.startsWith("Arrow") && target.matches(".log")) return false;
      if (key === "ArrowDown" || (key.startsWith("Arrow") && table.contains(target))) {
        focusToward(key, element.querySelectorAll(".piece, .board summary, .prompt button"));
        return true;
      }
      const wanted = { ArrowLeft: step - 1, ArrowRight: step + 1, Home: 0, End: last }[key];
      if (wanted !== undefined) goTo(wanted);
      return wanted !== undefined;
    },
  };
}
