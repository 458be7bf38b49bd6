// The sheet as a grid that is worked like a spreadsheet's.

import {marked} from "./ability.js";
import {fromText, toText} from "./clipboard.js";
import {change, fill, h, spaced, toast, whenChanged} from "./common.js";
import {openEditor} from "./editor.js";

const ARROWS = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], PageUp: [-12, 0], PageDown: [12, 0]};

export const newRowId = () => `new-${crypto.randomUUID()}`;

const clamp = (number, size) => Math.max(0, Math.min(number, size - 1));

export class Grid {
  // `onfocus(words)` is told what there is to say of the cell that the cursor is in.
  constructor(onfocus) {
    this.onfocus = onfocus;
    this.head = h("thead");
    this.body = h("tbody");
    this.table = h("table", {
      class: "grid", role: "grid", "aria-label": "The sheet", "aria-multiselectable": true,
      onkeydown: (event) => this.onkeydown(event),
      onmousedown: (event) => this.onmousedown(event),
      onmouseover: (event) => this.isDragging && event.buttons === 1 && this.pointAt(event.target, true),
      onclick: (event) => event.pointerType === "touch" && this.wasCursor && this.open(),
      ondblclick: (event) => event.target.closest("td[data-column]") && this.open(),
    }, this.head, this.body);
    this.element = h("div", {class: "sheet"}, this.table);
    this.drawn = new Map();
    this.cursor = this.anchor = {row: null, column: 0};
    this.shows = () => true;
    this.kept = new Set();  // Rows that were edited under a filter stay in sight.
    this.drawHead = whenChanged((columns, keys) => fill(this.head, h("tr", {}, h("td", {class: "number"}),
      columns.map(([id, title]) => h("th", {scope: "col", class: this.kindOf(id), title: keys.find((key) => key.name === id)?.meaning}, spaced(title))))));
    for (const name of ["copy", "cut", "paste"]) {
      document.addEventListener(name, (event) => {
        if (this.table.contains(document.activeElement)) { event.preventDefault(); this[name](event.clipboardData); }
      });
    }
    addEventListener("mouseup", () => { this.isDragging = false; });
  }

  show(desk) {
    this.desk = desk;
    this.columns = desk.version.columns;
    this.rows = desk.version.rows;
    this.saved = new Map(desk.saved.rows);
    this.marks = Map.groupBy(desk.marks, (mark) => mark.row);
    this.draw();
  }

  filter(shows) {
    this.shows = shows;
    this.kept.clear();
    this.draw();
  }

  keyOf(column) { return this.desk.game.columns.find((key) => key.name === column); }

  kindOf(column) {
    const {name_column: name, text_column: text} = this.desk.game, key = this.keyOf(column);
    return column === name ? "name" : column === text ? "prose" : !key ? "own" : key.kind === "whole" ? "whole" : "word";
  }

  isFixed(column) { return !this.desk.game.takes_sheet && column === this.desk.game.name_column; }

  draw() {
    const hadFocus = this.table.contains(document.activeElement), place = this.placeOf(this.cursor)[0];
    const hasError = (id) => this.marks.get(id)?.some((mark) => !mark.warning);
    this.visible = this.rows.filter(([id, cells]) => this.shows(cells) || this.kept.has(id) || hasError(id));
    this.drawHead(this.columns, this.desk.game.columns);
    // As a spreadsheet and the messages number them: the titles are row 1, and Save leaves out a blank row.
    const played = this.rows.filter(([, cells]) => Object.entries(cells).some(([column, text]) => this.keyOf(column) && text.trim()));
    const numbers = new Map(played.map(([id], at) => [id, at + (this.desk.game.takes_sheet ? 2 : 1)])), drawn = new Map();
    for (const [id, cells] of this.visible) {
      const said = this.marks.get(id)?.some((mark) => !mark.warning) ? undefined : this.desk.said.rows[id];
      const data = [numbers.get(id), cells, this.saved.get(id), this.marks.get(id) ?? [], said];
      const signature = JSON.stringify([data, this.columns]), old = this.drawn.get(id);
      drawn.set(id, old?.signature === signature ? old : {signature, lines: this.lines(id, ...data)});
    }
    this.drawn = drawn;
    const lines = [...drawn.values()].flatMap((row) => row.lines), wanted = new Set(lines);
    if (!lines.length) lines.push(h("tr", {}, h("td", {class: "empty", tabindex: 0, colspan: this.columns.length + 1},
      this.rows.length ? "No row matches." : "There are no rows. Paste some here from a spreadsheet, or add one.")));
    for (const line of [...this.body.children]) if (!wanted.has(line)) line.remove();
    let next = this.body.firstChild;
    for (const line of lines) {
      if (line === next) next = next.nextSibling; else this.body.insertBefore(line, next);
    }
    if (!drawn.has(this.cursor.row) || !drawn.has(this.anchor.row) || this.cursor.column >= this.columns.length) {
      this.cursor = this.anchor = this.at(place, this.cursor.column);
    }
    this.drawSelection(hadFocus);
  }

  lines(id, number, cells, saved, marks, said) {
    const cell = ([column]) => {
      const text = cells[column] ?? "", own = marks.filter((mark) => mark.column === column);
      const isWrong = own.some((mark) => !mark.warning), isChanged = saved && (saved[column] ?? "") !== text;
      const meaning = this.kindOf(column) === "prose" && text && said?.join(" ");
      return h("td", {
        role: "gridcell", "data-column": column, tabindex: -1, "aria-invalid": isWrong || null, "aria-readonly": this.isFixed(column) || null,
        class: [this.kindOf(column), isChanged && "changed", own.length && !isWrong && "doubted"].filter(Boolean).join(" "),
        title: isChanged && `Saved: ${saved[column] ?? "blank"}`,
      }, h("span", {}, text), meaning && ![text, `${text}.`].includes(meaning) && h("small", {}, meaning));
    };
    const shown = marks.filter((mark) => !mark.warning || !mark.column);
    const title = (column) => new Map(this.columns).get(column);
    return [
      h("tr", {"data-row": id, class: !saved && "new"}, h("th", {class: "number", scope: "row"}, number), this.columns.map(cell)),
      ...shown.map((mark) => h("tr", {class: mark.warning ? "mark warning" : "mark"}, h("td", {class: "number"}),
        h("td", {colspan: this.columns.length}, h("p", {role: mark.warning ? "status" : "alert"},
          mark.column && h("b", {}, `${spaced(title(mark.column))}: `), marked(mark.message))))),
    ];
  }

  at(row, column) {
    return {row: this.visible[clamp(row, this.visible.length)]?.[0] ?? null, column: clamp(column, this.columns.length)};
  }

  placeOf({row, column}) { return [this.visible?.findIndex(([id]) => id === row) ?? 0, column]; }

  cellAt({row, column}) { return this.drawn.get(row)?.lines[0].children[column + 1]; }

  // The selected rows, as `[id, cells]`, and the ids of the selected columns.
  selection() {
    const [a, b] = [this.placeOf(this.anchor), this.placeOf(this.cursor)];
    const span = (list, axis) => list.slice(Math.min(a[axis], b[axis]), Math.max(a[axis], b[axis]) + 1);
    return {rows: span(this.visible, 0), columns: span(this.columns, 1).map(([id]) => id)};
  }

  drawSelection(focus) {
    for (const cell of this.body.querySelectorAll("[aria-selected]")) { cell.removeAttribute("aria-selected"); cell.tabIndex = -1; }
    const {rows, columns} = this.selection(), cell = this.cellAt(this.cursor);
    for (const [id] of rows) {
      for (const each of this.drawn.get(id).lines[0].children) {
        if (columns.includes(each.dataset.column)) each.setAttribute("aria-selected", true);
      }
    }
    if (!cell) return void (focus && this.body.querySelector(".empty")?.focus());
    cell.tabIndex = 0;
    this.editor?.follow(cell);
    if (focus) cell.focus({preventScroll: true});
    const [column, title] = this.columns[this.cursor.column];
    const doubts = (this.marks.get(this.cursor.row) ?? []).filter((mark) => mark.warning && mark.column === column);
    this.onfocus({title: spaced(title), doubt: doubts[0]?.message, meaning: this.keyOf(column)?.meaning ?? "Your own column. It is kept, and not played."});
  }

  moveTo(cursor, extend = false) {
    this.cursor = cursor;
    if (!extend) this.anchor = cursor;
    this.drawSelection(true);
    this.cellAt(cursor)?.scrollIntoView({block: "nearest", inline: "nearest"});
  }

  moveBy([down, across], extend) {
    const [row, column] = this.placeOf(this.cursor);
    this.moveTo(this.at(row + down, column + across), extend);
  }

  pointAt(target, extend) {
    const cell = target.closest("tr[data-row] > *");
    if (!cell) return false;
    const row = cell.parentElement.dataset.row, isWholeRow = cell.cellIndex === 0;
    if (isWholeRow) this.anchor = {row: extend ? this.anchor.row : row, column: this.columns.length - 1};
    this.moveTo({row, column: Math.max(0, cell.cellIndex - 1)}, extend || isWholeRow);
    return true;
  }

  onmousedown(event) {
    this.wasCursor = event.target.closest("td") === document.activeElement;
    if (event.button !== 0 || !event.target.closest("tr[data-row]")) return;
    event.preventDefault();
    const [row, index] = [event.target.closest("tr").dataset.row, event.target.closest("td, th").cellIndex];
    if (!this.table.contains(document.activeElement)) document.activeElement.blur();  // This may redraw the row.
    this.isDragging = this.pointAt(this.drawn.get(row).lines[0].children[index], event.shiftKey);
  }

  onkeydown(event) {
    const {key, shiftKey} = event, isCommand = (event.ctrlKey && !event.altKey) || event.metaKey;
    if (!this.visible.length) return;
    const [row, column] = this.placeOf(this.cursor), last = this.columns.length - 1;
    if (ARROWS[key]) this.moveBy(ARROWS[key].map((step) => step * (isCommand ? 1e6 : 1)), shiftKey);
    else if (key === "Home" || key === "End") {
      const far = key === "Home" ? -1e6 : 1e6;
      this.moveTo(this.at(isCommand ? far : row, far), shiftKey);
    } else if (key === "Tab" && column !== (shiftKey ? 0 : last)) this.moveBy([0, shiftKey ? -1 : 1]);  // At a row's end it leaves.
    else if (key === "Enter" || key === "F2") this.open();
    else if (key === "Delete" || key === "Backspace") this.clear();
    else if (isCommand && key === "a") { this.anchor = this.at(1e6, last); this.moveTo(this.at(0, 0), true); }
    else if (isCommand && key === "d") this.fillDown();
    else if (key === "Process") return this.open("");  // An input method, as for Korean, types it itself.
    else if ([...key].length === 1 && !isCommand) this.open(key);
    else return;
    event.preventDefault();
  }

  open(typed) {
    const {row} = this.cursor, [column, title] = this.columns[this.cursor.column], {game} = this.desk;
    if (row === null || this.isFixed(column) || this.element.querySelector(".editor")) return;
    const cells = new Map(this.rows).get(row), isAbility = column === game.text_column;
    const factions = () => [...new Set(this.rows.map(([, each]) => each[column]).filter(Boolean))];
    const isProse = isAbility || (cells[column] ?? "").includes("\n");
    const before = isAbility ? cells[column] ?? "" : (cells[column] ?? "").replaceAll("\n", " ");
    this.cellAt(this.cursor).scrollIntoView({block: "nearest", inline: "nearest"});
    this.editor = openEditor({
      cell: this.cellAt(this.cursor), within: this.element, label: `${title} of ${cells[game.name_column] ?? "the new row"}`,
      text: typed ?? before, selectAll: typed === undefined && !isProse, abilityOf: isAbility && row,
      choices: column === game.faction_column ? factions() : this.keyOf(column)?.choices ?? [],
      onpaste: (clipboard) => this.paste(clipboard),
      done: (text, move) => {
        if (text !== null && text !== before) this.send({cells: [{row, column, text}]});
        if (move) this.moveBy(move);
      },
    });
  }

  // Shows an edit at once, and sends it.
  send({add = [], cells = [], remove = []}) {
    const rows = [...this.rows], gone = new Set(remove.map(({row}) => row));
    for (const {row, after} of add) rows.splice(rows.findIndex(([id]) => id === after) + 1 || rows.length, 0, [row, {}]);
    const byId = new Map(rows);
    cells = cells.filter(({column}) => !this.isFixed(column));
    for (const {row, column, text} of cells) if (byId.has(row)) byId.set(row, {...byId.get(row), [column]: text});
    for (const {row} of [...add, ...cells]) this.kept.add(row);
    this.rows = [...byId].filter(([id]) => !gone.has(id));
    this.draw();
    change("edit", {add, cells, remove});
  }

  // Each of `rows` is a card's cells. They go after the row `after`, or at the end.
  addRows(rows, after = "") {
    const ids = rows.map(newRowId);
    this.send({
      add: ids.map((row, at) => ({row, after: ids[at - 1] ?? after})),
      cells: rows.flatMap((cells, at) => Object.entries(cells).map(([column, text]) => ({row: ids[at], column, text}))),
    });
    this.moveTo({row: ids[0], column: Math.max(0, this.columns.findIndex(([id]) => id === this.desk.game.name_column))});
  }

  clear() {
    const {rows, columns} = this.selection();
    this.send({cells: rows.flatMap(([row]) => columns.map((column) => ({row, column, text: ""})))});
  }

  // From the top row of the selection, or into a single row from the one above it.
  fillDown() {
    const {rows, columns} = this.selection();
    const [, from] = rows.length > 1 ? rows[0] : this.visible[this.visible.indexOf(rows[0]) - 1] ?? rows[0];
    this.send({cells: rows.flatMap(([row]) => columns.map((column) => ({row, column, text: from[column] ?? ""})))});
  }

  copy(clipboard) {
    const {rows, columns} = this.selection();
    clipboard.setData("text/plain", toText(rows.map(([, cells]) => columns.map((column) => cells[column] ?? ""))));
  }

  cut(clipboard) {
    this.copy(clipboard);
    this.clear();
  }

  // One value fills the selection. A block starts at its corner, and adds any rows that it needs.
  paste(clipboard) {
    if (!clipboard.types.includes("text/plain")) return;
    const {rows, columns} = this.selection();
    let block = fromText(clipboard.getData("text/plain"));
    if (rows.length && block.length === 1 && block[0].length === 1) block = rows.map(() => columns.map(() => block[0][0]));
    const [top, left] = rows.length ? [this.visible.indexOf(rows[0]), this.columns.findIndex(([id]) => id === columns[0])] : [0, 0];
    const plain = (title = "") => spaced(title).trim().toLowerCase();
    if (block.length > 1 && block[0].every((text, at) => plain(text) === plain(this.columns[left + at]?.[1]))) block.shift();  // The titles.
    const room = this.columns.length - left, ids = this.visible.slice(top, top + block.length).map(([id]) => id), add = [];
    while (this.desk.game.takes_sheet && ids.length < block.length) {
      add.push({row: newRowId(), after: ids.at(-1)});
      ids.push(add.at(-1).row);
    }
    if (ids.length < block.length || block.some((line) => line.slice(room).some(Boolean))) toast("Some of the pasted cells lay beyond the sheet, and were left out.");
    this.send({add, cells: ids.flatMap((row, down) =>
      block[down].slice(0, room).map((text, across) => ({row, column: this.columns[left + across][0], text})))});
    this.anchor = {row: ids.at(-1), column: clamp(left + block[0].length - 1, this.columns.length)};
    this.moveTo({row: ids[0], column: left}, true);
  }
}
