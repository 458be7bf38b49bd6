// What the forms of Play and Watch share.

import { current, h, on, options, post } from "../../static/common.js";

/** `pairs` are of a value and its words. */
export function select(pairs, chosen, onchange = () => {}) {
  const element = h("select", { onchange }, options(pairs));
  if (pairs.some(([value]) => value === chosen)) element.value = chosen;
  return element;
}

export function button(words, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, words);
}

export function waiting(words) {
  return h("p", { class: "table-waiting", role: "status" }, h("span", { class: "spinner" }), words);
}

export function problem(error) {
  return h("p", { class: "error", role: "alert" }, error.message);
}

export function mistakeWarning() {
  return current("desk").playable ? "" : h("p", { class: "warning" }, "The edit has a mistake, so this is the last version that had none.");
}

/** Makes `start(request)`, which deals a game for a tab and shows in `status` how that goes. */
export function starter(tab, status) {
  const words = h("span", {});
  on(tab, (news) => {
    words.textContent = news ? `The bot is learning these cards: ${Math.round(100 * news.learned)}%` : "Dealing…";
  });
  let latest = 0;
  return async (request) => {
    const mine = ++latest;
    const cancel = () => {
      latest++;
      status.replaceChildren();
      post(`table/${tab}/cancel`, {}).catch(() => {});
    };
    words.textContent = "Dealing…";
    status.replaceChildren(waiting([words, button("Cancel", cancel, { class: "quiet" })]));
    try {
      const game = await post(`table/${tab}/start`, request);
      if (mine !== latest) return null;
      status.replaceChildren();
      return game;
    } catch (error) {
      if (mine === latest) status.replaceChildren(problem(error));
      return null;
    }
  };
}

/** Calls `refresh` whenever the tab is shown with a study that has changed since. */
export function following(refresh) {
  let [isShown, revision, seen] = [true, null, null];
  const check = () => {
    if (isShown && revision !== null && revision !== seen) {
      seen = revision;
      refresh();
    }
  };
  on("desk", (desk) => {
    revision = desk?.revision ?? null;
    check();
  });
  return {
    isShown: () => isShown,
    shown() {
      isShown = true;
      check();
    },
    hidden() {
      isShown = false;
    },
  };
}

/** Offers `press` the keys typed in a tab, or with the focus nowhere. It says if it used one. */
export function onKeys(root, press) {
  document.addEventListener("keydown", (event) => {
    const isOurs = root.contains(event.target) || (event.target === document.body && root.checkVisibility());
    if (isOurs && !event.altKey && !event.target.matches("input, select") && press(event)) {
      event.preventDefault();
      event.stopPropagation(); // Or else Ctrl+Z would undo an edit to the cards as well.
    }
  });
}

/** Never 100% if a game was lost. */
export function percent({ wins, games }) {
  return `${Math.min(Math.round((100 * wins) / games), wins < games ? 99 : 100)}%`;
}
