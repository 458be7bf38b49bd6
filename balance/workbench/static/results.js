// The live results. A figure is shown only while it is of the version on the page.

import {chart, colourAt, gauge} from "./charts.js";
import {announce, botLabel, capital, change, counted, current, field, fill, h, on, options, spaced, whenChanged} from "./common.js";
import {askToPin} from "./versions.js";

const BADGES = {waiting: "Playing…", provisional: "Provisional", sharpening: "Sharpening", settled: "Settled", failed: "Stopped"};

function explanation({stage, games, progress, rates, is_rough: isRough, never_seen: neverSeen}, learns, side) {
  const played = rates && `${counted(games, "game")}${side ? ` a ${side}` : rates.length > 1 ? " each" : ""}`;
  if (progress?.doing === "Compiling") return "Preparing the game for this computer. That takes a few minutes, and happens only once.";
  if (stage === "waiting" && progress?.doing === "Learning") return `The bot is having its first lesson: ${Math.round(100 * progress.share)}%. Figures follow once it can play.`;
  if (stage === "waiting") return "Playing the first games.";
  if (stage === "provisional" && neverSeen) return `From ${played}. The bot has never seen ${neverSeen}, so these may be far too low until it has relearned.`;
  if (stage === "provisional" && isRough) return `From ${played}. The bot has had only a short first lesson, so it may win a few points more when it has finished.`;
  if (stage === "provisional") return `From ${played}. The bot has yet to learn this version${progress?.doing === "Learning" ? ", and is doing so now" : ""}, so it may misplay what you changed.`;
  if (stage === "sharpening") return `From ${played} so far${learns ? ", by a bot that has learned this version" : ""}.`;
  return stage === "settled" ? `From ${played}. The ranges show how far luck could have moved each figure.` : "";
}

const sized = ({now, difference}) => `${difference.text}${now.share ? " points" : ""}`;

// One of the lesser figures. An arrow marks a move that is beyond luck.
function lesser(row) {
  const {label, now, before, difference} = row, arrow = [" ▼", "", " ▲"][(difference?.direction ?? 0) + 1];
  return h("div", {}, h("dt", {}, label), h("dd", {title: difference && `${sized(row)} (${difference.range})`},
    before && before.text !== now.text && `${before.text} → `, arrow ? h("b", {}, now.text, arrow) : now.text));
}

function figure(row, colour, target, against, isLevel) {
  const {now, before, difference} = row;
  const verdict = difference && h("p", {class: `difference ${["down", "", "up"][difference.direction + 1]}`},
    h("b", {}, sized(row)), ` (${difference.range})`,
    h("span", {}, isLevel && `${capital(against)}: ${before.text}. `, `This edit ${difference.words}.`));
  return h("div", {class: "figure", "data-label": row.label},
    h("div", {class: "row between"}, h("h3", {}, row.label), h("p", {}, h("span", {class: "note range"}, now.range), h("b", {class: "rate"}, now.text))),
    now.share && gauge(row, colour, target),
    verdict || (before && h("p", {class: "difference"}, h("span", {}, `${capital(against)}: ${before.text} (${before.range}).`))),
    row.is_new && h("p", {class: "difference"}, h("span", {}, `Not in ${against}.`)));
}

function choosers(desk) {
  const controls = {};
  const send = () => change("choose", Object.fromEntries(Object.entries(controls).map(([key, control]) => [key, control.value])));
  const select = (key, value, pairs) => (controls[key] = h("select", {value, "data-key": key, onchange: send}, options(pairs)));
  const bots = desk.all_bots.map(([name]) => [name, botLabel(name)]);
  return [
    desk.seats.map((seat, at) => field(at ? capital(spaced(seat)) : "Played by", select(seat, desk.bots[at], bots))),
    field("Compared with", select("against", desk.against, [["", "The saved version"], ...desk.pins.map((name) => [name, name])])),
  ];
}

export function resultsPanel() {
  const badge = h("span", {class: "badge", role: "status"}), bar = h("progress", {"aria-label": "Work done"});
  const words = h("p", {class: "note status"}), trouble = h("div"), figures = h("div", {class: "figures"}), more = h("div", {class: "more"});
  const settings = h("div", {class: "settings"}), cautions = h("p", {class: "warning cautions"});
  const pin = h("button", {class: "quiet", onclick: askToPin}, "Pin this version");
  const fold = h("button", {class: "quiet fold", "aria-expanded": false, onclick: () => {
    const isOpen = panel.classList.toggle("unfolded");
    fold.setAttribute("aria-expanded", isOpen);
    fold.textContent = isOpen ? "Less" : "More";
  }}, "More");
  const panel = h("aside", {class: "results", "aria-label": "Results"},
    h("div", {class: "row head"}, h("h2", {}, "Results"), badge, pin, fold), bar, words, trouble, figures, cautions, more, settings);

  const drawSettings = whenChanged((desk) => fill(settings, choosers(desk)));
  const drawTrouble = whenChanged((mistake, error) => fill(trouble,
    mistake && h("p", {class: "error"}, "The edit has a mistake, so these are the last good results. ", h("button", {class: "link", onclick: () => {
      if (mistake.row || mistake.rule) location.hash = mistake.rule ? "#rules" : "#cards";
      announce("go-to", mistake);
    }}, mistake.row || mistake.rule ? "Go to it" : "")),
    error && h("p", {class: "error", role: "alert"}, error)));
  const drawFigures = whenChanged((results, against, isWrong, isLevel) => {
    const colourOf = (name, place) => {
      const at = results.rates.findIndex((row) => row.label.toLowerCase() === name.toLowerCase());
      return colourAt(at < 0 ? place : at);
    };
    fill(figures, results.rates.map((row, at) => figure(row, colourAt(at), results.target, against, isLevel)));
    fill(more,
      !results.is_edited && !isWrong && h("p", {class: "note"}, `This plays as ${against} does. Change something to see what it does.`),
      results.chart && chart(results.chart, results.chart_before, colourOf, against),
      h("dl", {}, results.others.map(lesser)),
      results.warnings.map((warning) => h("p", {class: "warning"}, warning)));
  });

  function draw() {
    const desk = current("desk"), heard = current("results");
    const results = heard?.revision === desk.revision && !current("busy") ? {...heard} : {stage: "waiting"};
    if (current("stopped") && results.stage !== "settled") results.stage = "failed";
    const {stage, progress, games, brief, revision, ...shown} = results;
    Object.assign(panel.dataset, {stage, revision: revision ?? ""});
    // Older figures keep their place, so that nothing jumps, but cannot be seen or read out.
    panel.classList.toggle("blank", !results.rates);
    // While they sharpen, the two versions have not played as many games, so only the difference is told.
    if (results.rates) drawFigures(shown, desk.against || "the saved version", !desk.playable, stage !== "sharpening");
    const mark = stage === "waiting" && progress ? `${progress.doing}…` : BADGES[stage];
    if (badge.textContent !== mark) badge.textContent = mark;
    badge.className = `badge ${stage}`;
    bar.classList.toggle("done", stage === "settled" || stage === "failed");
    if (progress?.share === undefined) bar.removeAttribute("value"); else bar.value = progress.share;
    pin.disabled = !desk.playable;
    const learns = desk.bots.some((bot) => desk.learners.includes(bot));
    words.textContent = explanation(results, learns, desk.game.side);
    cautions.textContent = [
      desk.stand_in && `Stand-in ${desk.game.noun}s: their numbers are made up.`,
      desk.needs_learning && !learns && "Written abilities take effect, but this bot does not plan for them. Choose one that learns, under “Played by”.",
    ].filter(Boolean).join("\n");
    drawTrouble(desk.marks.find((mark) => !mark.warning), results.error);
    drawSettings({seats: desk.game.seats, bots: desk.bots, all_bots: desk.all_bots, against: desk.against, pins: desk.pins.map((each) => each.name)});
  }

  for (const topic of ["desk", "results", "busy", "stopped"]) on(topic, draw);
  return panel;
}
