// The box that opens over a cell. It is no part of the table, which can be redrawn under it.

import {abilityBox} from "./ability.js";
import {h, options} from "./common.js";

const MOVES = {Enter: [1, 0], Tab: [0, 1], ArrowDown: [1, 0], ArrowUp: [-1, 0]};

// `done(text, move)` gets null for the text if the edit was given up.
export function openEditor({cell, within, label, text, selectAll, choices, abilityOf, onpaste, done}) {
  let isOpen = true;

  function close(text, move) {
    if (!isOpen) return;
    isOpen = false;
    done(text, move);
    element.remove();
  }

  function onkey(event) {
    const move = MOVES[event.key], isArrow = event.key.startsWith("Arrow");
    if (event.isComposing) return;
    if (event.key === "Escape") close(null, [0, 0]);
    else if (move && !(isArrow && (abilityOf || choices.length))) {
      close(finished(), event.shiftKey && !isArrow ? move.map((step) => -step) : move);
    } else return;
    event.preventDefault();
  }

  const finished = () => input.value.trim();
  const box = abilityOf && abilityBox({label, place: {row: abilityOf}, onkey});
  const input = box ? box.input : h("input", {"aria-label": label, onkeydown: onkey, list: "cell-choices", autocomplete: "off"});
  const element = box
    ? h("div", {class: "editor popup", onmousedown: (event) => event.target !== input && event.preventDefault()}, box.element,
      h("p", {class: "keys"}, "Tab completes · ↓ chooses · Enter keeps · Shift+Enter starts a line · Esc cancels"))
    : h("div", {class: "editor"}, input, h("datalist", {id: "cell-choices"}, options(choices.map((each) => [each, ""]))));

  // Several cells are meant for the grid. In an ability, only a tab shows that there are several.
  input.addEventListener("paste", (event) => {
    if (!(box ? /\t/ : /\t|\n./).test(event.clipboardData.getData("text/plain"))) return;
    event.preventDefault();
    event.stopPropagation();
    close(null, [0, 0]);
    onpaste(event.clipboardData);
  });

  within.append(element);
  place(element, cell.getBoundingClientRect(), within, Boolean(box));
  if (box) box.set(text); else input.value = text;
  input.focus({preventScroll: true});
  input.setSelectionRange(selectAll ? 0 : text.length, text.length);
  // Switching to another window, to look something up, leaves the box open.
  input.addEventListener("blur", () => document.activeElement !== input && close(finished(), null));
  return {follow: (moved) => isOpen && !box && place(element, moved.getBoundingClientRect(), within, false)};
}

function place(element, cell, within, isPopup) {
  const px = (number) => `${number}px`, frame = within.getBoundingClientRect();
  if (isPopup) {
    const width = Math.min(560, innerWidth - 24);
    const top = Math.max(8, Math.min(cell.top - 2, innerHeight - 250));
    Object.assign(element.style, {
      width: px(width),
      left: px(Math.max(12, Math.min(cell.left, frame.right - width - 8))),
      top: px(top),
      maxHeight: px(innerHeight - top - 8),
    });
  } else {
    const width = Math.max(cell.width, 96);
    Object.assign(element.style, {
      left: px(Math.min(cell.left - frame.left - within.clientLeft, within.clientWidth - width) + within.scrollLeft),
      top: px(cell.top - frame.top - within.clientTop + within.scrollTop),
      width: px(width),
      height: px(cell.height),
    });
  }
}
