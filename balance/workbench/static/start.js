// The screen with no study open: start one, load a sheet, or open what is in the folder.

import {field, fill, h, options, post} from "./common.js";

export function startScreen(goBack) {
  const choices = h("div", {class: "choices"}, h("p", {class: "empty"}, h("span", {class: "spinner"}), "Looking in the folder…"));
  const screen = h("main", {class: "start"},
    goBack && h("button", {class: "quiet", onclick: goBack}, "← Back to the open study"),
    h("h1", {}, "balance"),
    h("p", {class: "lead"}, "Change a card, and see what it does to your game. Bots play thousands of games while you work."),
    choices);
  post("offers").then(
    (offers) => {
      const carryOn = offers.files.length > 0 && openFile(offers), isUnderWay = offers.files.some((file) => /\.toml$/i.test(file));
      fill(choices, isUnderWay && carryOn, newStudy(offers), loadSheet(), !isUnderWay && carryOn);
      screen.append(h("p", {class: "note"}, `Everything is kept in ${offers.folder}, and nothing leaves this computer.`));
      if (goBack) screen.querySelector("button").focus();
    },
    (error) => fill(choices, h("p", {class: "error"}, error.message)));
  return screen;
}

// A card whose `send` shows that it is waiting, and then any refusal.
function choice(title, words, contents) {
  const status = h("div", {role: "status"});
  const send = async (path, data) => {
    fill(status, h("p", {class: "note"}, h("span", {class: "spinner"}), "Opening…"));
    await post(path, data).catch((error) => fill(status, h("p", {class: "error"}, error.message)));
  };
  return h("section", {class: "card"}, h("h2", {}, title), h("p", {}, words), contents(send), status);
}

function newStudy({games, name: freeName}) {
  const usual = games.find((game) => game.sheet) ?? games[0];
  const game = h("select", {value: usual?.name}, options(games.map((each) => [each.name, each.title])));
  const name = h("input", {value: freeName, required: true, maxlength: 60});
  return choice("Start a study", "Begin with the printed rules and stand-in cards, and make them yours.", (send) =>
    h("form", {onsubmit: (event) => { event.preventDefault(); send("start", {game: game.value, name: name.value}); }},
      field("Game", game), field("Name of its folder", name), h("button", {class: "primary"}, "Start")));
}

function loadSheet() {
  return choice("Load your sheet", "The spreadsheet that you print from. It is copied into a new folder, and the page follows that copy.", (send) => {
    const load = (file) => file && send(`load?name=${encodeURIComponent(file.name)}`, file);
    const input = h("input", {type: "file", hidden: true, accept: ".xlsx,.xlsm,.ods,.csv,.tsv",
      onchange: () => { load(input.files[0]); input.value = ""; }});
    return h("div", {
      class: "drop",
      ondragover: (event) => event.preventDefault(),
      ondrop: (event) => { event.preventDefault(); load(event.dataTransfer.files[0]); },
    }, input, h("button", {onclick: () => input.click()}, "Choose a sheet…"), h("span", {class: "note"}, "or drop an XLSX, ODS or CSV file here"));
  });
}

function openFile({files, unsaved}) {
  const card = choice("Carry on", "Studies and sheets in this folder, the newest first.", (send) =>
    h("ul", {class: "files"}, files.map((file) => h("li", {}, h("button", {onclick: () => send("open", {file})}, file,
      unsaved.includes(file) && [" ", h("span", {class: "badge provisional"}, "unsaved edits")])))));
  card.classList.add("wide");
  return card;
}
