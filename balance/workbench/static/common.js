// What every part of the page uses: making elements, asking the server, and hearing its news.

// Text only ever becomes a text node here, so no card can put markup on the page.
function build(element, attributes, children) {
  element.append(...nodes(children));
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "value" || name === "checked") element[name] = value;
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const h = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Replaces an element's contents. The focus returns to the control with the same `data-key`.
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...nodes(children));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
  return element;
}

// Calls `draw` only when what it is given has changed, so that nothing in use is redrawn.
export function whenChanged(draw) {
  let last;
  return (...data) => {
    const now = JSON.stringify(data);
    if (now !== last) { last = now; draw(...data); }
  };
}

export const field = (label, control) => h("label", {class: "field"}, h("span", {}, label), control);

export const options = (pairs) => pairs.map(([value, text]) => h("option", {value}, text));

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const spaced = (name) => name.replaceAll("_", " ");

// A bot as a study and the docs name it, with the players whom it stands for.
export function botLabel(name) {
  const players = new Map(current("desk").all_bots).get(name);
  return !players ? name : players.startsWith(name) ? capital(players) : `${capital(name)} (${players})`;
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function toast(words) {
  const note = h("p", {class: "toast"}, words);
  document.getElementById("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), 4000 + 40 * words.length);
}

// A modal form. `act` may throw, and its message is then shown in the form.
export function ask(title, contents, verb, act) {
  const error = h("p", {class: "error", role: "alert"});
  const submit = async (event) => {
    event.preventDefault();
    try { await act(); dialog.close(); } catch (failure) { error.textContent = failure.message; }
  };
  const dialog = h("dialog", {"aria-label": title, onclose: () => dialog.remove()},
    h("form", {onsubmit: submit}, h("h2", {}, title), contents, error,
      h("div", {class: "row end"},
        h("button", {type: "button", onclick: () => dialog.close()}, "Cancel"),
        h("button", {class: "primary"}, verb))));
  document.body.append(dialog);
  dialog.showModal();
}

const STOPPED = "The workbench is not running. Start it again with “balance serve”, and open the new link.";

export async function post(path, data = {}) {
  const body = data instanceof Blob ? data : JSON.stringify(data);
  const response = await fetch(path, {method: "POST", body}).catch(() => null);
  const answer = await response?.json().catch(() => undefined);
  if (!response?.ok) throw new Error(answer?.error ?? STOPPED);
  if (answer?.news) hear(answer.news);
  return answer;
}

const latest = new Map(), stamps = new Map(), listeners = new Map();

export const current = (topic) => latest.get(topic);

// Calls `listener` with a topic's present news, if there is any, and then with each that follows.
export function on(topic, listener) {
  listeners.set(topic, [...(listeners.get(topic) ?? []), listener]);
  if (latest.has(topic)) listener(latest.get(topic));
}

export function announce(topic, news) {
  latest.set(topic, news);
  for (const listener of listeners.get(topic) ?? []) listener(news);
}

let waiting = 0, queue = Promise.resolve(), heldBack;

function hear({stamp, topics}) {
  for (const [topic, news] of Object.entries(topics)) {
    if (stamp <= (stamps.get(topic) ?? 0)) continue;
    stamps.set(topic, stamp);
    // While edits are on their way, the server's desk is older than what the page shows.
    if (topic === "desk" && waiting) heldBack = news;
    else announce(topic, news);
  }
}

// Posts a change to the desk. Changes arrive in order, and a refused one is taken off the page.
export function change(path, data) {
  if (!waiting++) announce("busy", true);
  const sent = queue.then(() => post(path, data));
  queue = sent.catch((error) => toast(error.message === STOPPED ? "That change was not made, as the workbench is not running." : error.message)).then(() => {
    if (--waiting) return;
    const desk = heldBack ?? latest.get("desk");
    heldBack = undefined;
    announce("desk", desk);
    announce("busy", false);
  });
  return sent.then(() => true, () => false);
}

export const settled = () => queue;

export async function listen() {
  for (let after = 0; ;) {
    const response = await fetch(`news?after=${after}`).catch(() => null);
    const news = response?.ok ? await response.json().catch(() => null) : null;
    if (Boolean(latest.get("stopped")) !== !news) announce("stopped", news ? "" : STOPPED);
    if (news) hear(news), after = news.stamp;
    else await new Promise((resume) => setTimeout(resume, 2000));
  }
}
