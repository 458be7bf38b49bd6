// The Play tab. The server sends the legal moves, each with the clicks that make it.

import { h, post } from "../../static/common.js";
import { drawBoard, focusToward, sideColumn } from "./board.js";
import { button, following, onKeys, percent, problem, starter, waiting } from "./forms.js";
import { newGameForm } from "./new-game.js";

// With no more moves than this, each gets a button as well as its place on the board.
const MOST_BUTTONS = 6;

export function mount(panel) {
  const status = h("div", { class: "table-status" });
  const main = h("div", {});
  const spoken = h("p", { class: "table-spoken", role: "status" });
  const root = h("div", { class: "table-tab", id: "play", tabindex: "-1" }, main, status, spoken);
  const side = sideColumn();
  const deal = starter("play", status);
  let [game, last, chosen, error] = [null, {}, [], null];
  let [isInForm, isBusy, isListOpen] = [false, false, false];

  async function refresh() {
    if (!game) main.replaceChildren(waiting("Setting the table. The very first time, this takes a few minutes."));
    try {
      game = await post("table/play/show", {});
      if (game && !isInForm) draw();
      else await showForm();
    } catch (failure) {
      main.replaceChildren(problem(failure));
    }
  }

  async function showForm() {
    const offers = await post("table/play/offers", {});
    isInForm = true;
    main.replaceChildren(newGameForm(offers, last, start, game && (() => draw(true))));
  }

  async function newGame() {
    try {
      await showForm();
      main.querySelector("[type=submit]").focus();
    } catch (failure) {
      main.replaceChildren(problem(failure));
    }
  }

  async function start(request) {
    const started = await deal(request);
    if (started) {
      [game, last, chosen, error] = [started, request, [], null];
      draw(true);
    }
  }

  async function send(what, more = {}) {
    if (isBusy) return;
    isBusy = true;
    root.setAttribute("aria-busy", "true");
    if (what === "hint" && !game.hint) main.querySelector(".prompt").append(h("div", { class: "bot-hint" }, waiting("The bot is thinking.")));
    try {
      game = await post(`table/play/${what}`, { stamp: game.stamp, ...more });
      error = null;
    } catch (failure) {
      error = failure;
      game = (await post("table/play/show", {}).catch(() => null)) ?? game;
    }
    [isBusy, chosen] = [false, []];
    draw(true);
    root.removeAttribute("aria-busy");
    spoken.textContent = [...game.lines.slice(game.old_lines), game.turn?.question ?? game.ending.words].join(" ");
  }

  const make = (move) => send("move", { action: move.action });
  const fitting = () => (game.turn?.moves ?? []).filter((move) => chosen.every((key, index) => move.clicks[index] === key));
  const distinct = (moves) => [...new Map(moves.map((move) => [move.words, move])).values()];

  function click(key) {
    if (isBusy) return;
    const continues = fitting().some((move) => move.clicks[chosen.length] === key);
    chosen = continues ? [...chosen, key] : chosen.includes(key) ? [] : [key];
    const moves = fitting();
    const isSettled = moves.every((move) => move.action === moves[0].action && move.clicks.length === chosen.length);
    if (chosen.length && moves.length && isSettled) make(moves[0]);
    else draw(true, chosen.length ? null : key);
  }

  function asking() {
    const { question, reason, moves } = game.turn;
    const open = fitting();
    const few = distinct(open).length <= MOST_BUTTONS;
    const offered = distinct(few ? open : open.filter((move) => move.clicks.length === chosen.length));
    const isOnBoard = open.some((move) => move.clicks.length > chosen.length);
    const guide = chosen.length ? (isOnBoard ? "Now choose where, among those outlined." : "") : reason;
    const list = h(
      "details",
      { class: "all-moves", ontoggle: () => (isListOpen = list.open) },
      h("summary", {}, `All ${distinct(moves).length} moves`),
      h("div", { class: "moves" }, distinct(moves).map((move) => button(move.words, () => make(move)))),
    );
    list.open = isListOpen;
    return [
      h("div", { class: "asking" }, h("h2", {}, question), h("p", { class: "note" }, guide || (isOnBoard ? "Choose among those outlined on the board." : ""))),
      h(
        "div",
        { class: "moves answers" },
        offered.map((move) => button(move.words, () => make(move), { class: offered.length === 1 && !chosen.length ? "primary" : "" })),
        chosen.length ? button("Cancel", () => click(chosen[0]), { class: "quiet" }) : [],
      ),
      !chosen.length && offered.length < distinct(moves).length ? list : [],
    ];
  }

  function ending() {
    const { won, finished, words, number } = game.ending;
    const help = game.help ? ` You had ${game.help}, which the playtest's notes will say.` : "";
    const canRecord = finished && !game.is_recorded && !game.is_stale;
    return [
      h(
        "div",
        { class: `asking ending ${won ? "won" : "lost"}` },
        h("h2", {}, won ? "You won" : finished ? "You lost" : "The game was stopped"),
        h("p", { class: "note" }, `${words} This was deal ${number}.`, canRecord ? help : ""),
      ),
      h(
        "div",
        { class: "moves" },
        game.is_recorded ? h("span", { class: "badge" }, "Added to the playtests. Save keeps it.") : [],
        canRecord ? button("Add to the playtests", () => send("record")) : [],
        button("Play again", newGame, { class: "primary" }),
      ),
    ];
  }

  function hinting() {
    const { bot, move, wins, games, is_unready: isUnready } = game.hint;
    return h(
      "div",
      { class: "bot-hint" },
      h(
        "div",
        {},
        h("p", {}, `The ${bot} bot's move: `, h("b", {}, move.words)),
        h("p", { class: "note" }, "Its chance of winning from here is about ", h("b", { class: "chance" }, percent(game.hint)), `: it won ${wins} of ${games} tries, knowing only what you know.`,
          isUnready && " It had not finished learning these cards when this game was dealt."),
      ),
      button("Make this move", () => make(move), { class: "primary" }),
    );
  }

  function draw(takesFocus = false, keyToFocus = null) {
    isInForm = false;
    const live = new Set(fitting().map((move) => move.clicks[chosen.length]).filter(Boolean));
    const board = drawBoard(game.board, { live, chosen, lit: game.hint?.move.clicks, click, inspect: side.inspect });
    const prompt = h("div", { class: "prompt card" }, game.turn ? asking() : ending(), game.hint && hinting());
    const tool = (words, what, isOn, key) => {
      const element = button(words, () => send(what), { "aria-keyshortcuts": key, title: `Or press ${key}` });
      element.disabled = !isOn;
      return element;
    };
    main.replaceChildren(
      h(
        "div",
        { class: "table-grid" },
        h(
          "div",
          { class: "table-tools row" },
          h("b", { class: "table-title" }, game.title),
          tool("Undo move", "undo", game.can_undo, "U"),
          tool("Hint", "hint", game.turn, "H"),
          button("New game", newGame),
        ),
        h(
          "div",
          { class: "table-main" },
          game.is_stale ? h("p", { class: "warning" }, "This game has the cards and rules from before your last edits. Start a new one to play with those.") : [],
          prompt,
          error ? problem(error) : [],
          board,
        ),
        side.element,
      ),
    );
    side.tell(game.lines, game.old_lines);
    if (!takesFocus) return;
    const first = (selector, within) => within.querySelector(selector);
    const again = [...board.querySelectorAll("[data-key]")].find((each) => each.dataset.key === keyToFocus);
    const nearest = [...board.querySelectorAll(".board-row")].reverse().map((row) => first("button.live, .live > .target", row)).find(Boolean);
    const hinted = !chosen.length && first(".bot-hint button", prompt);
    const listed = first(".all-moves[open] button", prompt);
    (again || hinted || listed || nearest || first(".primary", prompt) || first(".moves button", prompt) || root).focus({ preventScroll: true });
    main.querySelector(":focus-visible")?.scrollIntoView({ block: "nearest" });
  }

  function press(event) {
    const key = event.key.toLowerCase();
    if (!game || isInForm) return false;
    if (event.ctrlKey || event.metaKey ? key === "z" : key === "u") {
      if (game.can_undo) send("undo");
    } else if (event.ctrlKey || event.metaKey) return false;
    else if (key === "h" && game.turn) send("hint");
    else if (key === "escape" && chosen.length) click(chosen[0]);
    else if (key.startsWith("arrow") && !event.target.matches(".log")) {
      const reachable = chosen.length ? ".board button, .answers button" : ".board .piece, .board .target, .board summary, .prompt button";
      focusToward(event.key, main.querySelectorAll(reachable));
    } else return false;
    return true;
  }

  panel.append(root);
  onKeys(root, press);
  return following(refresh);
}
