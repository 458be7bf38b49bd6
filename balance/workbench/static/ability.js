// A box for typing an ability: it completes words, says the text back, and marks a mistake.

import {fill, h, post, settled} from "./common.js";

const PAUSE_MS = 250;
let boxes = 0;

// `place` is `{row}` or `{rule}`. `onkey` gets the keys that the box has no use for.
export function abilityBox({label, place, onkey, placeholder}) {
  const id = `ability-${++boxes}`;
  const input = h("textarea", {
    rows: 2, spellcheck: "false", placeholder, "aria-label": label, role: "combobox", "aria-autocomplete": "list",
    "aria-controls": `${id}-offers`, "aria-describedby": `${id}-meaning`, "aria-expanded": false,
    oninput: refresh, onkeydown, onfocus: complete, onclick: complete, onblur: () => showOffers([]),
  });
  // It lies under the text area with the same text, so that a part of that can be marked.
  const under = h("div", {class: "under", "aria-hidden": true});
  const list = h("ul", {class: "offers", id: `${id}-offers`, role: "listbox", "aria-label": "Completions"});
  const meaning = h("div", {class: "meaning", id: `${id}-meaning`, role: "status"});
  let offers = [], chosen = -1, timer, completing;

  const beforeCaret = () => input.value.slice(0, input.selectionStart);

  function refresh() {
    fill(under, `${input.value}\n`);
    meaning.classList.add("stale");
    showOffers([]);
    complete();
    clearTimeout(timer);
    timer = setTimeout(tryText, PAUSE_MS);
  }

  // One request at a time, until there is an answer for the text as it now stands.
  function complete() {
    completing ??= (async () => {
      let text, answer;
      while (text !== beforeCaret()) answer = await post("complete", {text: (text = beforeCaret())}).catch(() => ({offers: []}));
      completing = null;
      if (document.activeElement === input) showOffers(answer.offers);
    })();
  }

  function showOffers(found, choice = found[0]?.[1] > 0 ? 0 : -1) {
    [offers, chosen] = [found, choice];
    fill(list, offers.map(([words], at) => h("li", {
      role: "option", id: `${id}-${at}`, "aria-selected": at === chosen,
      onmousedown: (event) => { event.preventDefault(); accept(at); },
    }, words)));
    input.setAttribute("aria-expanded", offers.length > 0);
    input.setAttribute("aria-activedescendant", chosen < 0 ? "" : `${id}-${chosen}`);
  }

  function accept(at) {
    const [words, typed] = offers[at], caret = input.selectionStart;
    input.setRangeText(`${words} `, caret - typed, caret, "end");
    refresh();
  }

  function onkeydown(event) {
    if (event.isComposing) return;
    const step = {ArrowDown: 1, ArrowUp: -1}[event.key];
    if (event.key === "Tab" && !event.shiftKey && completing && /\p{L}$/u.test(beforeCaret())) {
      completing.then(() => onkeydown(event));
    } else if (step && offers.length) {
      showOffers(offers, (Math.max(chosen, -(step > 0)) + step + offers.length) % offers.length);
      list.dataset.picked = input.value;
    } else if (chosen >= 0 && !event.shiftKey && (event.key === "Tab" || (event.key === "Enter" && list.dataset.picked === input.value))) {
      accept(chosen);
    } else if ((event.key === ":" && beforeCaret().endsWith(": ")) || (event.key === " " && beforeCaret().endsWith(" "))) {
      // A completion has typed it already.
    } else {
      if (/^[.,:;]$/.test(event.key) && beforeCaret().endsWith(" ")) {
        input.setRangeText("", input.selectionStart - 1, input.selectionEnd, "end");
      }
      if (!(event.key === "Enter" && (event.shiftKey || event.altKey))) onkey(event);
      return;
    }
    event.preventDefault();
  }

  async function tryText() {
    const text = input.value;
    await settled();
    const found = text.trim() ? await post("try", {...place, text}).catch((error) => ({mistake: error.message})) : {said: []};
    if (text === input.value) show(found);
  }

  function show({said, mistake, span, waits_for: waitsFor}) {
    const text = input.value;
    // A sentence that is only unfinished is no mistake while it is being typed.
    const unfinished = mistake && document.activeElement === input && (span ? span[1] >= text.length && chosen >= 0 : mistake.includes("»…«"));
    const marks = span && !unfinished;
    fill(under, marks ? [text.slice(0, span[0]), h("mark", {}, text.slice(...span)), text.slice(span[1])] : text, "\n");
    input.setAttribute("aria-invalid", Boolean(mistake) && !unfinished);
    meaning.classList.remove("stale");
    if (unfinished) fill(meaning, h("p", {class: "note"}, "The sentence is not finished yet."));
    else if (mistake) fill(meaning, h("p", {class: "error"}, marked(mistake)));
    else if (waitsFor) fill(meaning, h("p", {class: "note"}, `It can be read once this is mended: ${waitsFor}`));
    else fill(meaning, said.length > 0 && [h("b", {}, "Plays as"), said.map((sentence) => h("p", {}, sentence))]);
  }

  return {
    element: h("div", {class: "ability"}, h("div", {class: "typed"}, under, input), list, meaning),
    input,
    set(text) { input.value = text; fill(under, `${text}\n`); tryText(); },
  };
}

// A message in which the game has put the words at fault between » and «.
export const marked = (message) => message.split(/»(.*?)«/s).map((part, at) => (at % 2 ? h("mark", {}, part) : part));
