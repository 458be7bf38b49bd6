// The form that starts a person's game: the side, the bots, the deal and any chosen cards.

import { botLabel, field, h } from "../../static/common.js";
import { button, mistakeWarning, select } from "./forms.js";

/** `last` is the request that started the game before, whose choices are kept where they can be. */
export function newGameForm(offers, last, start, back) {
  const hands = h("div", { class: "openings" });
  const side = select(offers.sides.map((each) => [each.name, each.words]), last.side, () => offerCards([]));
  const bots = offers.seats.map((usual, seat) =>
    select(offers.bots.map((name) => [name, botLabel(name)]), offers.bots.includes(last.bots?.[seat]) ? last.bots[seat] : usual),
  );
  const number = h("input", { type: "number", min: "0", step: "1", placeholder: "at random" });
  let held = [];

  function offerCards(before) {
    const { openings } = offers.sides.find((each) => each.name === side.value);
    held = openings.map((opening, index) => (before[index] ?? []).filter((name) => new Map(opening.copies).has(name)));
    const choosers = openings.map((opening, index) => (opening.most ? chooser(opening, held[index]) : []));
    const details = h("details", {}, h("summary", {}, "Start with chosen cards in hand"), choosers);
    details.open = held.some((names) => names.length);
    hands.replaceChildren(...(openings.some((each) => each.most) ? [details] : []));
  }

  function submit(event) {
    event.preventDefault();
    const chosen = number.value === "" ? null : Number(number.value);
    start({ side: side.value, bots: bots.map((each) => each.value), held, number: chosen });
  }

  offerCards(last.side === side.value ? last.held : []);
  const rivals = bots.slice(1).map((each, index) => field(bots.length > 2 ? `Opponent ${index + 1}` : "Opponent", each));
  return h(
    "form",
    { class: "card new-game", onsubmit: submit },
    h("h2", {}, "Play a game"),
    h("p", { class: "note" }, "You play with the cards and rules as they are on this page, saved or not."),
    mistakeWarning(),
    h(
      "div",
      { class: "row" },
      offers.sides.length > 1 ? field("Play as", side) : [],
      rivals,
      field("Hints from", bots[0]),
      field("Deal number", number),
    ),
    hands,
    h(
      "div",
      { class: "row" },
      h("button", { type: "submit", class: "primary" }, "Start the game"),
      back ? button("Back to the game", back) : [],
    ),
  );
}

/** A button for each card of a deck. A press takes one more copy; after the last, none. */
function chooser({ title, most, copies }, names) {
  const count = h("span", { class: "note", role: "status" });
  const buttons = copies.map(([name, inDeck]) => {
    const taken = () => names.filter((each) => each === name).length;
    const press = () => {
      if (taken() < inDeck && names.length < most) names.push(name);
      else names.splice(0, names.length, ...names.filter((each) => each !== name));
      show();
    };
    return { name, taken, element: button(name, press, { class: "chip" }) };
  });

  function show() {
    count.textContent = `${names.length} of the ${most} drawn cards chosen. Press a card again for another copy, or to put it back.`;
    for (const { name, taken, element } of buttons) {
      element.textContent = taken() ? `${name} × ${taken()}` : name;
      element.setAttribute("aria-pressed", String(taken() > 0));
    }
  }

  show();
  return h("fieldset", {}, h("legend", {}, title), h("div", { class: "row" }, buttons.map((each) => each.element)), count);
}
