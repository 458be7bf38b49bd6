// The tab with the sheet: the grid, and what surrounds it.

import {marked} from "./ability.js";
import {announce, ask, capital, counted, current, field, fill, h, on, options, toast, whenChanged} from "./common.js";
import {Grid} from "./grid.js";

export function mount(panel) {
  const {game} = current("desk");
  const hint = h("p", {class: "hint"}), totals = h("p", {class: "totals"}), general = h("div", {class: "general"});
  const remove = h("button", {onclick: removeRows}, "Delete row");
  const grid = new Grid(({title, meaning, doubt}) => {
    fill(hint, h("b", {}, `${title}: `), doubt ? h("span", {class: "doubt"}, doubt) : meaning);
    remove.textContent = selected().length > 1 ? `Delete ${selected().length} rows` : "Delete row";
  });
  const faction = h("select", {"aria-label": `Show one ${game.faction_column}`, onchange: filter});
  const search = h("input", {type: "search", placeholder: "Find…", "aria-label": `Find a ${game.noun}`, oninput: filter});
  const factionOf = (cells) => (cells[game.faction_column] ?? "").trim().toLowerCase();
  const selected = () => grid.selection().rows;

  function filter() {
    const [wanted, words] = [faction.value, search.value.trim().toLowerCase()];
    grid.filter((cells) => (!wanted || factionOf(cells) === wanted) && Object.values(cells).join("\n").toLowerCase().includes(words));
  }

  // A new row starts as the one above it without its text, so that it can be played at once.
  function addRow() {
    const [after, cells] = selected().at(-1) ?? ["", {}];
    const played = Object.entries(cells).filter(([column]) => grid.keyOf(column) && column !== game.text_column);
    grid.addRows([{...Object.fromEntries(played), [game.name_column]: `New ${game.noun}`}], after);
    grid.open();
  }

  function addSide() {
    const {sides, factions} = current("desk");
    const name = h("input", {required: true, maxlength: 60});
    const model = h("select", {}, options([...sides.map((side) => [side, `A copy of each ${side} ${game.noun}`]), ["", "One empty row"]]));
    ask(`Add a ${game.side}`, [field("Its name", name), field("Start from", model)], "Add", () => {
      const side = name.value.trim();
      if (!side || grid.rows.some(([, cells]) => factionOf(cells) === side.toLowerCase())) throw new Error("Give it a name of its own.");
      const copies = model.value ? grid.rows.filter(([id]) => factions[id] === model.value).map(([, cells]) => cells) : [{}];
      // After the dialog has closed, which would take the focus back.
      setTimeout(() => grid.addRows(copies.map((cells) => ({...cells, [game.faction_column]: side}))));
    });
  }

  function removeRows() {
    const rows = selected();
    if (!rows.length) return;
    grid.send({remove: rows.map(([row]) => ({row}))});
    grid.drawSelection(true);
    toast(`Deleted ${counted(rows.length, "row")}. Undo brings ${rows.length === 1 ? "it" : "them"} back.`);
  }

  function askWorth() {
    announce("worth-of", selected()[0]?.[0]);
    location.hash = "#questions";
  }

  function showGuide() {
    const lines = game.guide.map(([label, text]) => [h("dt", {}, label), h("dd", {}, text)]);
    const dialog = h("dialog", {class: "guide", "aria-label": "Writing abilities", onclose: () => dialog.remove()},
      h("div", {class: "row between"}, h("h2", {}, "Writing abilities"), h("button", {onclick: () => dialog.close()}, "Close")), h("dl", {}, lines));
    document.body.append(dialog);
    dialog.showModal();
  }

  const button = (label, onclick, kind) => h("button", {onclick, class: kind}, label);
  const worth = button("What is it worth?", askWorth);
  panel.classList.add("cards");
  fill(panel,
    h("div", {class: "row tools"},
      game.takes_sheet && [faction, search, button("Add a row", addRow), game.side && button(`Add a ${game.side}`, addSide), remove],
      worth, game.guide.length > 0 && button("Ability guide", showGuide, "quiet")),
    general, grid.element, h("footer", {}, hint, totals));

  const drawFactions = whenChanged((names) => {
    const chosen = faction.value;
    fill(faction, options([["", `All ${game.noun}s`], ...names.map((name) => [name, capital(name)])]));
    faction.hidden = !names.length;
    faction.value = names.includes(chosen) ? chosen : "";
    if (faction.value !== chosen) filter();
  });
  const drawGeneral = whenChanged((marks) => fill(general, marks.map((mark) =>
    h("p", {class: mark.warning ? "warning" : "error", role: mark.warning ? "status" : "alert"}, marked(mark.message)))));
  on("desk", (desk) => {
    grid.show(desk);
    worth.hidden = !desk.measurable.length;
    drawFactions([...new Set(desk.version.rows.map(([, cells]) => factionOf(cells)).filter(Boolean))]);
    drawGeneral(desk.marks.filter((mark) => !mark.row && !mark.rule));
    fill(totals, desk.playable && desk.totals.map(([label, count, printed]) => `${count} ${label}${printed && printed !== count ? ` (${printed} in the box)` : ""}`).join(" · "));
  });
  on("go-to", ({row, column}) => {
    if (row && grid.drawn.has(row)) requestAnimationFrame(() => grid.moveTo({row, column: Math.max(0, grid.columns.findIndex(([id]) => id === column))}));
  });
}
