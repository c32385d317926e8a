// The map beside the composer. A tap asks what can be done there, and a choice is typed into the post.

import { onEachBoard } from "./board.js";
import { oneAtATime, reach } from "./live.js";

const TAG = /\[action\]((?:(?!\[action\]).)*?)\[\/action\]/is;
const OUT_OF_REACH = "The site is out of reach. This will try again, or you can type your move.";
const form = document.querySelector("form[data-echo]");
const battle = () => document.getElementById("battle");
let picked = {};
let shownFor = "";
let lastAction = "";

/** The reading that is selected under the box, or else the action that is typed in it. */
function action() {
  const selected = form.querySelector(".reading-moves [name=reading]:checked");
  return selected?.value.replace(/^\w+:/, "") ?? form.elements.text.value.match(TAG)?.[1].trim() ?? "";
}

const question = () => new URLSearchParams({ speaker: form.elements.speaker?.value ?? "", action: action(), ...picked });

const ask = oneAtATime(async () => {
  const body = question();
  const asked = String(body);
  if (!battle()?.dataset.plan || asked === shownFor) return;
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  const response = await reach(battle().dataset.plan, { method: "POST", body }).catch((outage) => {
    say(OUT_OF_REACH);
    throw outage;
  });
  const text = await response.text();
  if (asked !== String(question())) return ask();
  if (response.status === 429) return say(text);
  if (!response.ok || response.redirected) return say("That could not be worked out. Reload the page, or type your move.");
  shownFor = asked;
  show(new DOMParser().parseFromString(text, "text/html").querySelector("[data-room]"));
});

function say(words) {
  shownFor = "";
  battle().querySelector(".battle-plan")?.replaceChildren(Object.assign(document.createElement("p"), { className: "hint", textContent: words }));
}

function show(answer) {
  const [panel, focused] = [battle().querySelector(".battle-plan"), document.activeElement.dataset.action];
  battle().dataset.actor = answer?.dataset.actor ?? "";
  for (const frame of battle().querySelectorAll(".board-frame")) {
    const isHere = frame.dataset.room === answer?.dataset.room;
    frame.querySelector(".plan").replaceChildren(...(isHere ? answer.querySelector(".plan").children : []));
  }
  const fresh = answer?.querySelector(".battle-plan") ?? document.createElement("div");
  if (panel && panel.innerHTML !== fresh.innerHTML) panel.replaceChildren(...fresh.childNodes);
  if (focused) [...battle().querySelectorAll("[data-action]")].find((each) => each.dataset.action === focused)?.focus({ preventScroll: true });
}

/** Without taking the focus, which on a phone would cover the map with the keyboard. */
function write(chosen) {
  const { text } = form.elements;
  const [tag, old] = [`[action]${chosen}[/action]`, text.value.match(TAG)];
  const end = text.value.length;
  if (old) text.setRangeText(tag, old.index, old.index + old[0].length);
  else text.setRangeText(end ? `\n\n${tag}` : tag, text.value.trimEnd().length, end);
  form.dispatchEvent(new Event("action:written"));
  text.dispatchEvent(new Event("input", { bubbles: true }));
  ask();
}

function start() {
  document.addEventListener("board:pick", ({ detail: { square, token } }) => {
    const id = token?.dataset.id;
    lastAction = action();
    if (!token) picked = { ...picked, square: picked.square === square ? "" : square };
    else if (id === battle().dataset.actor && (picked.square || picked.target)) picked = {};
    else picked = { ...picked, target: picked.target === id ? "" : id };
    ask();
  });
  document.addEventListener("click", ({ target }) => {
    const chosen = target.closest("#battle [data-action]")?.dataset.action;
    if (chosen) write(chosen);
    else if (target.name === "reading") (picked = {}), ask();
  });
  form.addEventListener("input", ({ target }) => {
    if (target.name === "speaker") (picked = {}), ask();
  });
  // An action that is typed takes over from what was tapped.
  new MutationObserver(() => {
    const now = action();
    const isTapped = [...battle().querySelectorAll("[data-action]")].some((each) => each.dataset.action === now);
    if (now && now !== lastAction && !isTapped) picked = {};
    lastAction = now;
    ask();
  }).observe(document.getElementById("echo"), { childList: true });
  document.addEventListener("thread:caught-up", ({ detail }) => {
    if (detail.arrived.some((each) => each.matches(".turn-post"))) picked = {};
  });
}

const plans = Boolean(form?.elements.speaker && battle());
if (plans) start();
onEachBoard(() => {
  shownFor = "";
  if (plans) ask();
});
