// The tab of versions: the edit, the saved one, and those that are pinned.

import {ask, botLabel, change, counted, current, field, fill, h, on, toast, whenChanged} from "./common.js";

export function askToPin() {
  const {changes, pins} = current("desk");
  const name = h("input", {value: changes.length === 1 ? changes[0] : `Version ${pins.length + 1}`, maxlength: 80});
  ask("Pin this version", [h("p", {}, "A pinned version can be compared with later ones, and brought back."), field("Its name", name)], "Pin",
    async () => { if (await change("pin", {name: name.value})) toast("Pinned. It is under Versions."); });
  name.select();
}

function compareWith(against) {
  const {game, bots} = current("desk");
  change("choose", {...Object.fromEntries(game.seats.map((seat, at) => [seat, bots[at]])), against});
}

export function mount(panel) {
  const draw = whenChanged((desk, measured) => {
    const button = (label, name, onclick, disabled) =>
      h("button", {"data-key": `${label} ${name}`, "aria-label": `${label}: ${name || "the saved version"}`, onclick, disabled}, label);
    const actions = (name) => [
      desk.against === name ? h("span", {class: "badge settled"}, "Compared with") : button("Compare", name, () => compareWith(name)),
      button("Bring back", name, () => change("restore", {name}), !name && !desk.is_edited),
      name && button("Remove", name, () => change("unpin", {name}))];
    const line = (title, changes, figures, buttons) => h("tr", {},
      h("th", {scope: "row"}, title, h("p", {class: "note"}, changes)),
      h("td", {}, figures?.rates ? [
        figures.rates.map(([label, text]) => h("p", {class: "row between"}, label, h("b", {}, text))),
        !figures.settled && h("span", {class: "badge provisional"}, "Not settled"),
      ] : h("span", {class: "note"}, "Not played yet")),
      h("td", {}, h("div", {class: "row end"}, buttons)));
    const latest = (pin) => [pin.figures.settled && pin.figures, pin.is_on_page && measured.edit, pin.name === desk.against && measured.baseline]
      .find((figures) => figures?.rates) ?? pin.figures;
    const told = (changes) => changes.join("; ") || "The same as the saved version.";
    const playtests = desk.playtests.length ? [counted(desk.playtests.length, "new playtest")] : [];
    fill(panel, h("section", {class: "card"}, h("h2", {}, "Versions"),
      h("p", {class: "note"}, `Played by: ${desk.bots.map(botLabel).join(" against ")}. Each version is told by how it differs from the saved one. `,
        "Compare plays it on the same deals as the one on the page. Bring back can be undone."),
      h("table", {class: "versions"}, h("tbody", {},
        line("On the page", told([...desk.changes, ...playtests]), desk.playable && measured.edit, h("button", {class: "primary", "data-key": "pin", onclick: askToPin, disabled: !desk.playable}, "Pin")),
        line("Saved", desk.file, desk.against ? null : measured.baseline, actions("")),
        desk.pins.map((pin) => line(pin.name, told(pin.changes), latest(pin), actions(pin.name))))),
      !desk.pins.length && h("p", {class: "empty"}, "Nothing is pinned yet. Pin a version that you like before you try the next idea.")),
    desk.playtests.length > 0 && h("section", {class: "card playtests"}, h("h2", {}, "Playtests that Save will add to the study"),
      h("ul", {class: "ways"}, desk.playtests.map((words, place) => h("li", {class: "row between"}, words,
        h("button", {"aria-label": `Remove playtest ${place + 1}`, onclick: () => change("unrecord", {place})}, "Remove"))))));
  });
  for (const topic of ["desk", "results"]) {
    on(topic, () => {
      const {revision, against, is_edited, changes, playtests, playable, file, pins, bots} = current("desk"), results = current("results");
      draw({against, is_edited, changes, playtests, playable, file, pins, bots}, (results?.revision === revision && results.brief) || {});
    });
  }
}
