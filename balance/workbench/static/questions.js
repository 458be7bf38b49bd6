// The tab of questions: a card's worth, tuning, and the full report.

import {swing} from "./charts.js";
import {botLabel, capital, change, counted, current, field, fill, h, on, options, post, settled, toast, whenChanged} from "./common.js";

export function mount(panel) {
  fill(panel, worth(), tuning(), report());
}

// A form with its button, its progress and its answer. `read` gives what to ask.
function question({kind, title, words, verb, controls, read, answer}) {
  const outcome = h("div", {class: "outcome", role: "status"});
  const bar = h("progress", {"aria-label": title}), doing = h("span", {class: "note"});
  const cancel = h("button", {type: "button", onclick: () => { post("cancel", {question: kind}); toast("Cancelled."); go.focus(); }}, "Cancel");
  const running = h("div", {class: "row running"}, bar, doing, cancel);
  const go = h("button", {class: "primary"}, verb);
  const showError = (words) => fill(outcome, h("p", {class: "error"}, words));

  async function onsubmit(event) {
    event.preventDefault();
    await settled();
    post("ask", {question: kind, ...read()}).catch((error) => showError(error.message));
  }

  const drawOutcome = whenChanged((found, error, isOld) => {
    if (error) return showError(error);
    fill(outcome, found && [isOld && h("p", {class: "warning"}, "The cards or rules have changed since this was asked."), answer(found, isOld)]);
  });

  function draw() {
    const news = current(kind), progress = news?.progress;
    running.hidden = !progress;
    if (progress) {
      if (progress.share === undefined) bar.removeAttribute("value"); else bar.value = progress.share;
      doing.textContent = progress.games ? `${progress.doing}: ${counted(progress.games, "game")} so far` : "Starting…";
    }
    drawOutcome(news?.answer, news?.error, Boolean(news) && news.edition !== current("desk").edition);
  }

  on(kind, draw);
  on("desk", draw);
  const form = h("form", {onsubmit}, controls, h("div", {class: "row ask"}, go, running));
  return h("section", {class: "card question", id: `question-${kind}`, "aria-label": title}, h("h2", {}, title), h("p", {class: "note"}, words), form, outcome);
}

// Refills a list, and keeps the choice if it is still there.
function refill(select, contents) {
  const chosen = select.value;
  fill(select, contents);
  if ([...select.options].some((option) => option.value === chosen)) select.value = chosen;
}

const grouped = (items, groupOf, optionOf) => [...Map.groupBy(items, groupOf)].map(([label, own]) =>
  h("optgroup", {label: capital(label)}, options(own.map(optionOf))));

function worth() {
  const {noun} = current("desk").game, card = h("select");
  const element = question({
    kind: "worth", title: `What is this ${noun} worth?`, verb: "Measure it",
    words: `The same deals are played again with one change to the ${noun}.`,
    controls: h("div", {class: "row"}, field(capital(noun), card)),
    read: () => { const [faction, name] = JSON.parse(card.value); return {faction, name}; },
    answer: ({name, players, sides}) => sides.map(({label, rate, changes, strength}) => {
      const reach = Math.max(0.05, ...changes.flatMap((each) => [-each.low, each.high]));
      return [
        h("h3", {}, name, h("span", {class: "note"}, ` · ${label} win ${rate} with it as it is${label.toLowerCase() === players ? "" : `, played by ${players}`}.`)),
        strength && h("p", {class: "headline"}, `Its ability is worth ${strength[0]} strength${strength[1] ? ` (${strength[1]})` : ""}.`),
        h("table", {class: "worth"}, h("tbody", {}, changes.map((each) => h("tr", {},
          h("th", {scope: "row"}, each.meaning, h("p", {class: "note"}, `That ${each.words}.`)),
          h("td", {}, swing(each, reach)),
          h("td", {}, h("b", {}, `${each.text} points`), h("p", {class: "note"}, each.range))))))];
    }),
  });
  const draw = whenChanged((cards) => {
    element.hidden = !cards.length;
    refill(card, grouped(cards, ([faction]) => faction, (each) => [JSON.stringify(each), cards.filter(([, name]) => name === each[1]).length > 1 ? `${each[1]} (${each[0]})` : each[1]]));
  });
  on("desk", (desk) => draw(desk.measurable));
  on("worth-of", (row) => {
    const desk = current("desk"), wanted = JSON.stringify([desk.factions[row], desk.names[row]]);
    if (!desk.measurable.some((each) => JSON.stringify(each) === wanted)) return toast(`No side that is played has that ${noun}. Choose one here.`);
    card.value = wanted;
    setTimeout(() => { element.querySelector("form").requestSubmit(); element.querySelector("button").focus(); });
  });
  return element;
}

function tuning() {
  const desk = current("desk"), number = (value, more) => h("input", {type: "number", value, required: true, ...more});
  const aim = h("select", {onchange: () => showFields()});
  const side = h("select"), sideField = field("Of", side);
  const showFields = () => { targetField.hidden = aim.value === "equal"; sideField.hidden = targetField.hidden || side.length < 2; };
  const target = number(50, {min: 0, max: 100, step: "any"}), targetField = field("Target, %", target);
  const tolerance = number(3, {min: 0.1, max: 50, step: "any"});
  const bot = h("select", {}, options(desk.all_bots.map(([name]) => [name, botLabel(name)])));
  const playersOf = (name) => new Map(desk.all_bots).get(name) || name;
  const slow = h("p", {class: "note"}, "They learn afresh to confirm each answer, which takes minutes. ",
    `A wider tolerance is much quicker, and tuning for ${playersOf(desk.quick_bot)} takes seconds.`);
  const other = h("p", {class: "note"});
  const pick = h("select", {"aria-label": "A number that may change"}), list = h("ul", {class: "ranges"}), ranges = new Map();

  function add() {
    const key = pick.value, found = current("desk").tunable.numbers.find((each) => JSON.stringify(each.path) === key);
    if (!found || ranges.has(key)) return;
    const {label, now, path, least} = found, reach = Math.max(3, Math.round(now / 2));
    const [min, max] = [Math.max(least, now - reach), now + reach].map((value, at) => number(value, {"aria-label": `${label}: ${at ? "highest" : "lowest"}`}));
    const today = h("span", {class: "note"});
    const line = h("li", {class: "row"}, h("span", {class: "what"}, capital(label), " ", today), "from", min, "to", max,
      h("button", {type: "button", class: "quiet", "aria-label": `Remove ${label}`, onclick: () => { ranges.delete(key); line.remove(); pick.focus(); }}, "Remove"));
    ranges.set(key, {path, min, max, today});
    list.append(line);
    showToday(current("desk").tunable);
  }

  function showToday({numbers}) {
    for (const [key, {today, path}] of ranges) {
      const found = numbers.find((each) => JSON.stringify(each.path) === key);
      today.textContent = !found ? "(no longer there)" : path[0] === "groups" ? "" : `(now ${found.now})`;
    }
  }

  const apply = async (way) => { if (await change("apply", {way})) toast("Applied. The results now show it, and Undo takes it back."); };
  const element = question({
    kind: "tune", title: "Tune to a target", verb: "Tune",
    words: "Finds the fewest and smallest changes that reach it, and confirms them on fresh games.",
    controls: [
      h("div", {class: "row fields"}, field("Aim for", aim), sideField, targetField, field("Within, points", tolerance), field("For", bot)), slow, other,
      h("h3", {}, "Numbers that may change"), list,
      h("div", {class: "row"}, pick, h("button", {type: "button", onclick: add}, "Add"))],
    read: () => {
      return {
        policy: bot.value, equal: aim.value === "equal", metric: aim.value === "equal" ? "win_rate" : aim.value,
        side: sideField.hidden ? "" : side.value, target: target.valueAsNumber, tolerance: tolerance.valueAsNumber,
        ranges: [...ranges.values()].map(({path, min, max}) => ({path, min: min.valueAsNumber, max: max.valueAsNumber})),
      };
    },
    answer: ({reached, sentences: [first, ...rest], ways}, isOld) => [
      h("p", {class: "headline"}, first), h("p", {}, rest.join(" ")),
      h("ul", {class: "ways"}, ways.map((changes, at) => changes.length > 0 && h("li", {class: "row between"},
        h("span", {}, h("b", {}, !reached ? "The nearest: " : at ? "Another way: " : "The best way: "), changes.join("; ")),
        h("button", {class: reached && !at && "primary", disabled: isOld, onclick: () => apply(at)}, "Apply"))))],
  });
  const draw = whenChanged((tunable) => {
    element.hidden = !tunable.numbers.length;
    refill(aim, options([...tunable.metrics.map(([name, words]) => [name, capital(words)]), ...(tunable.can_equal ? [["equal", "Equal win rates"]] : [])]));
    refill(side, options([["", `Each ${desk.game.side}`], ...tunable.sides.map(([name, words]) => [name, capital(words)])]));
    showFields();
    refill(pick, grouped(tunable.numbers, (each) => each.group, (each) => [JSON.stringify(each.path), capital(each.label)]));
    showToday(tunable);
  });
  const explain = () => {
    const {bots, learners} = current("desk");
    slow.hidden = !learners.includes(bot.value);
    other.textContent = bot.value === bots[0] ? "" : `The live results are played by ${playersOf(bots[0])}, so they will differ from this target.`;
  };
  bot.addEventListener("change", explain);
  const follow = whenChanged((name) => { bot.value = name; });
  on("desk", ({tunable, bots}) => { draw(tunable); follow(bots[0]); explain(); });
  return element;
}

function report() {
  const {game, measurable} = current("desk"), impact = h("input", {type: "checkbox"});
  return question({
    kind: "report", title: "The full report", verb: "Write the report",
    words: "The whole study, played with the cards and rules on the page. It is one file, which you can send as it is.",
    controls: measurable.length > 0 && h("label", {class: "row"}, impact, `Measure every ${game.noun} too, which takes several minutes more`),
    read: () => ({impact: impact.checked}),
    answer: ({path, notice}) => [
      h("p", {class: "headline"}, h("a", {href: "report", target: "_blank", rel: "noopener"}, "Open the report")),
      h("p", {class: "note"}, path), notice && h("p", {class: "warning"}, notice)],
  });
}
