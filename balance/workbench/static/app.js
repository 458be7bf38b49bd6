// The frame of the page: the bar at the top, the notices, and the tabs.

import {change, counted, current, fill, h, listen, on, whenChanged} from "./common.js";
import {resultsPanel} from "./results.js";
import {startScreen} from "./start.js";

// A tab's module exports `mount(panel)`, which may return `{shown(), hidden()}`.
const TABS = [
  {id: "cards", title: "Cards", results: true, load: () => import("./cards.js")},
  {id: "rules", title: "House rules", results: true, load: () => import("./rules.js")},
  {id: "questions", title: "Questions", results: true, load: () => import("./questions.js")},
  {id: "versions", title: "Versions", results: true, load: () => import("./versions.js")},
  {id: "play", title: "Play", load: () => import("../table/static/play.js")},
  {id: "watch", title: "Watch", load: () => import("../table/static/watch.js")},
];

const app = document.getElementById("app");

function tabs(desk, body) {
  const noun = desk.game.noun;
  const made = TABS.filter((tab) => tab.id !== "cards" || desk.version.columns.length).map((tab) => ({
    ...tab,
    button: h("button", {role: "tab", id: `tab-${tab.id}`, "aria-controls": `panel-${tab.id}`, onclick: () => go(tab.id)},
      tab.id === "cards" ? `${noun[0].toUpperCase()}${noun.slice(1)}s` : tab.title),
    panel: h("section", {role: "tabpanel", class: "panel", id: `panel-${tab.id}`, "aria-labelledby": `tab-${tab.id}`}),
  }));
  let open;

  async function show() {
    const [before, tab] = [open, made.find((each) => `#${each.id}` === location.hash) ?? open ?? made[0]];
    if (tab === before) return;
    open = tab;
    for (const each of made) {
      each.button.setAttribute("aria-selected", each === tab);
      each.button.tabIndex = each === tab ? 0 : -1;
      each.panel.hidden = each !== tab;
    }
    body.classList.toggle("with-results", Boolean(tab.results));
    tab.mounted ??= tab.load().then((module) => module.mount(tab.panel),
      () => void fill(tab.panel, h("p", {class: "empty"}, "This tab could not be loaded. Reload the page.")));
    (await before?.mounted)?.hidden?.();
    (await tab.mounted)?.shown?.();
  }

  function go(id) {
    history.replaceState(null, "", `#${id}`);
    show();
  }

  function onkeydown(event) {
    const at = made.indexOf(open);
    const next = made.at({ArrowRight: (at + 1) % made.length, ArrowLeft: at - 1, Home: 0, End: -1}[event.key] ?? at);
    if (next !== open) { go(next.id); next.button.focus(); }
  }

  addEventListener("hashchange", show);
  body.append(h("main", {}, made.map((tab) => tab.panel)));
  show();
  return h("nav", {role: "tablist", "aria-label": "Workbench", onkeydown}, made.map((tab) => tab.button));
}

function save() {
  const focused = document.activeElement;
  focused.blur();  // A value that is still being typed goes in first.
  if (focused.isConnected) focused.focus();
  change("save");
}

function bar(tabList, showStart) {
  const button = (label, title, onclick, kind = "quiet") => h("button", {class: kind, title, onclick}, label);
  const undo = button("Undo", "Ctrl+Z", () => change("undo"));
  const redo = button("Redo", "Ctrl+Y", () => change("redo"));
  const saveButton = button("Save", "Writes a new version beside your files (Ctrl+S)", save, "primary");
  const name = h("h1"), state = h("span", {class: "state", role: "status"});
  on("desk", (desk) => {
    document.title = `${desk.file} · balance`;
    fill(name, desk.title || desk.game.title, h("span", {title: desk.path}, desk.file));
    const changes = desk.change_count + desk.playtests.length;
    state.textContent = !desk.is_edited ? "Saved" : changes ? counted(changes, "unsaved change") : "Not saved";
    state.classList.toggle("edited", desk.is_edited);
    [undo.disabled, redo.disabled, saveButton.disabled] = [!desk.can_undo, !desk.can_redo, !desk.is_edited];
  });
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase(), isTyping = event.target.matches("textarea, input:not([type=checkbox])");
    if (key === "s") save();
    else if (["z", "y"].includes(key) && !isTyping && document.querySelector(".with-results")) change(key === "y" || event.shiftKey ? "redo" : "undo");
    else return;
    event.preventDefault();
  });
  return h("header", {class: "bar"}, name, tabList,
    h("div", {class: "row"}, state, undo, redo, button("Open…", "Another study or sheet", showStart), saveButton));
}

function conflictNotice({file, theirs, mine, clashes}) {
  const list = (title, changes) => h("div", {}, h("h3", {}, title), h("p", {}, changes.join("; ") || "No card or rule changed."));
  const choice = (choice, label, kind) => h("button", {class: kind, onclick: () => change("resolve", {choice})}, label);
  return h("div", {class: "notice conflict", role: "alert"},
    h("h2", {}, `${file} changed on disk, and this page has edits of its own`),
    h("div", {class: "sides"}, list("On disk", theirs), list("On this page", mine)),
    h("div", {class: "row"},
      choice("both", "Combine both", "primary"), choice("file", "Use the file's"), choice("page", "Keep mine"),
      h("span", {class: "note"},
        clashes > 0 && `They clash in ${counted(clashes, "place")}, where combining keeps yours. `,
        "Whatever you set aside is pinned under Versions.")));
}

function notices() {
  const element = h("div", {class: "notices"});
  const draw = whenChanged((stopped, notice, troubles, conflict) => {
    const trouble = (...words) => h("div", {class: "notice trouble", role: "alert"}, h("p", {}, words));
    fill(element,
      stopped && trouble(stopped, !troubles.unstored && " Your edits are kept."),
      troubles.unstored && trouble(troubles.unstored),
      troubles.unreadable && trouble(h("b", {}, "The files on disk cannot be read, so the page keeps what it had.\n"), troubles.unreadable),
      conflict && conflictNotice(conflict),
      notice && h("div", {class: "notice", role: "status"}, h("p", {}, notice),
        h("button", {class: "quiet", onclick: () => change("dismiss")}, "Dismiss")));
  });
  for (const topic of ["desk", "stopped"]) {
    on(topic, () => {
      const desk = current("desk");
      draw(current("stopped"), desk.notice, desk.troubles, desk.conflict);
    });
  }
  return element;
}

function workbench(desk) {
  const body = h("div", {class: "body"});
  const showStart = () => {
    const start = startScreen(() => { start.replaceWith(frame); frame.querySelector("[role=tab][aria-selected=true]").focus(); });
    frame.replaceWith(start);
  };
  const frame = h("div", {class: "frame"}, bar(tabs(desk, body), showStart), notices(), body);
  body.append(resultsPanel());
  return frame;
}

let opened;
on("desk", (desk) => {
  const now = desk?.opened ?? null;
  if (opened === undefined) fill(app, desk ? "" : startScreen());
  if (opened && now !== opened) {  // Every tab starts afresh on another study.
    history.replaceState(null, "", location.pathname);
    return location.reload();
  }
  if (desk && !opened) queueMicrotask(() => fill(app, workbench(desk)));
  opened = now;
});
on("stopped", (words) => { if (words && opened === undefined) fill(app, h("p", {class: "empty"}, words)); });
addEventListener("beforeunload", (event) => { if (current("busy") || document.querySelector(".editor")) event.preventDefault(); });
listen();
