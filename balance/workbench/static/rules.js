// The house rules, as a form made from the game's own list of them.

import {abilityBox, marked} from "./ability.js";
import {capital, change, current, field, fill, h, on, options, spaced} from "./common.js";

export function mount(panel) {
  const {game} = current("desk");
  if (!game.rules.length) return void fill(panel, h("p", {class: "empty"}, `${game.title} has no house rules to set.`));
  const form = h("div"), general = h("div", {class: "general"});
  const scope = h("select", {onchange: build}, options([["", "Every game"], ...game.scopes.map((name) => [`${name}.`, `Only ${name} games`])]));
  let controls = [];

  function build() {
    controls = game.rules.map((key) => control(key, scope.value));
    const group = (title, words, test) => {
      const own = controls.filter(({key}) => test(key));
      return own.length > 0 && h("section", {class: "card"}, h("h2", {}, title), words && h("p", {class: "note"}, words),
        h("div", {class: "rules"}, own.map((each) => each.element)));
    };
    fill(form,
      group("Rules", "", (key) => !key.ruling && !key.is_prose),
      group("In your own words", "", (key) => key.is_prose),
      group("Where the rulebook is unclear", "Each switches to the other way of reading it.", (key) => key.ruling && !key.is_prose));
    show(current("desk"));
  }

  function show(desk) {
    for (const each of controls) each.show(desk);
    fill(general, desk.marks.filter((mark) => !mark.row && !mark.rule && !mark.warning).map((mark) => h("p", {class: "error"}, marked(mark.message))));
  }

  fill(panel, game.scopes.length > 0 && h("div", {class: "row tools"}, field("Set rules for", scope)), general, form);
  on("desk", show);
  build();
  on("go-to", ({rule}) => {
    if (!rule) return;
    const prefix = rule.slice(0, rule.lastIndexOf(".") + 1);
    if (scope.value !== prefix) { scope.value = prefix; build(); }
    requestAnimationFrame(() => controls.find((each) => each.name === rule)?.input.focus());
  });
}

function control(key, scope) {
  const name = scope + key.name, id = `rule-${name}`, label = capital(spaced(key.name));
  const isSwitch = key.kind === "flag" && !scope;
  const send = (text) => change("edit", {rules: [{name, text}]});
  let shown;

  const commit = () => { if (input.value.trim() !== shown) send(shown = input.value.trim()); };
  const box = key.is_prose && current("desk").game.text_column && abilityBox({
    label, place: {rule: name}, placeholder: "Write a rule as a card would say it.",
    onkey: (event) => { if (event.key === "Enter") { event.preventDefault(); commit(); } },
  });
  const choices = key.kind === "flag" ? [["true", "yes"], ["false", "no"]] : key.choices.map((each) => [each, each]);
  const input = box ? box.input
    : isSwitch ? h("input", {type: "checkbox", onchange: () => send(String(input.checked))})
    : choices.length ? h("select", {onchange: commit}, options([...(scope ? [["", "the same"]] : []), ...choices]))
    : h("input", {inputmode: key.kind === "whole" ? "numeric" : null, placeholder: scope ? "the same" : null, autocomplete: "off", onchange: commit, onkeydown: step});
  input.id = id;
  if (box) input.addEventListener("blur", commit);
  else input.setAttribute("aria-describedby", `${id}-about`);

  function step(event) {
    const by = {ArrowUp: 1, ArrowDown: -1}[event.key];
    if (!by || !/^\d+$/.test(input.value) || key.kind === "share") return;
    event.preventDefault();
    input.value = Math.max(key.minimum, Math.min(key.maximum, Number(input.value) + by));
    commit();
  }

  const printed = key.kind === "flag" ? (key.default === "true" ? "on" : "off") : key.default;
  const reset = h("button", {class: "link", onclick: () => { input.focus(); send(""); }}, scope || !printed ? "Clear" : `Back to the printed ${printed}`);
  const error = h("p", {class: "error", role: "alert"});
  const element = h("div", {class: box ? "rule prose" : "rule"}, h("label", {for: id}, label), box ? box.element : input,
    h("div", {class: "about", id: `${id}-about`}, h("p", {class: "note"}, key.meaning, " ", reset), error));

  function show(desk) {
    const set = desk.version.rules[name], text = set ?? (scope ? "" : key.default);
    const mistake = desk.marks.find((mark) => mark.rule === name)?.message ?? "";
    const isBeingTyped = document.activeElement === input && !isSwitch && input.value.trim() !== shown;
    if (isSwitch) input.checked = text === "true";
    else if (!isBeingTyped && (text !== input.value.trim() || shown === undefined)) box ? box.set(text) : (input.value = text);
    if (!isBeingTyped) shown = text;
    reset.hidden = set === undefined;
    element.classList.toggle("changed", set !== desk.saved.rules[name]);
    if (!box) input.setAttribute("aria-invalid", Boolean(mistake));
    fill(error, (!box || !mistake.includes("»")) && marked(mistake));
  }

  return {key, name, input, element, show};
}
