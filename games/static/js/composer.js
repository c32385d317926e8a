// What a new post has beyond any long text box: its preview and its choices of action, moves, quotes, and a warning of new posts.

import "./own_characters.js";
import "./post_action.js";
import { append, insert } from "./editor.js";
import { onHint, oneAtATime, reach } from "./live.js";
import { ChoiceOfAction } from "./readings.js";
import { boxes } from "./unsent.js";

const PAUSE = 400;
const UNHEARD = "That did not get through. Try again.";
const NO_ECHO = "The site is out of reach, so there is no preview yet. You can go on writing.";
const form = document.querySelector("form[data-echo]");

function start() {
  const { text, seen, speaker, to } = form.elements;
  const box = boxes.find((each) => each.form === form);
  const echoBox = document.getElementById("echo");
  const movesBox = document.getElementById("moves");
  const picker = movesBox?.closest("details");
  const choice = new ChoiceOfAction(form, echoBox);
  let whole = Boolean(echoBox.querySelector(".preview"));
  let timer;
  text.setSelectionRange(text.value.length, text.value.length);

  /** Asks about the post, without the fields that would count it as sent. */
  function ask(url, extra = {}) {
    const body = new URLSearchParams([...new FormData(form)].filter(([, value]) => typeof value === "string"));
    ["once", "unsent"].forEach((name) => body.delete(name));
    Object.entries(extra).forEach(([name, value]) => body.set(name, value));
    return reach(url, { method: "POST", body });
  }

  /** The text that a button asked for. If there is none, the writer is told why. */
  async function textOf(request) {
    const answer = await request.then((response) => response.json()).catch(() => ({ detail: UNHEARD }));
    if (!answer.text) box.status.textContent = answer.detail;
    return answer.text;
  }

  const echo = oneAtATime(async () => {
    const asked = choice.question;
    const response = await ask(form.dataset.echo, whole ? { preview: "" } : {}).catch((outage) => {
      choice.say(NO_ECHO);
      throw outage;
    });
    if (!response.ok || response.redirected) return;
    const html = await response.text();
    // An answer about older text is dropped, since typing asks again by itself. Pressing a choice does not.
    if (asked === choice.question) choice.show(html);
    else if (!timer) echo();
  });
  form.addEventListener("input", ({ target }) => {
    if (![text, speaker, to].includes(target)) return;
    clearTimeout(timer);
    timer = setTimeout(() => ((timer = null), echo()), target === speaker ? 0 : PAUSE);
  });

  /** Types the picked move into the post, as one step that can be undone. */
  async function pick(button) {
    const withMove = await textOf(ask(movesBox.dataset.url, { move: button.value }));
    if (!withMove) return;
    button.closest("details")?.removeAttribute("open");
    picker.open = false;
    text.select();
    insert(text, withMove);
  }

  let offered = "";
  const offerMoves = oneAtATime(async () => {
    if (!picker?.open) return;
    const response = await reach(`${movesBox.dataset.url}?speaker=${speaker?.value ?? ""}`);
    const moves = response.ok && !response.redirected ? await response.text() : offered;
    if (moves !== offered) movesBox.innerHTML = offered = moves;
  });
  speaker?.addEventListener("change", offerMoves);
  picker?.addEventListener("toggle", offerMoves);
  form.addEventListener("action:written", () => choice.forget());
  box.element.addEventListener("box:replaced", () => (choice.forget(), echo(), offerMoves()));

  form.addEventListener("submit", (event) => {
    const name = event.submitter?.name;
    if (name !== "preview" && name !== "move") return choice.send();
    event.preventDefault();
    if (name === "move") return pick(event.submitter);
    whole = true;
    echo();
  });

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-quote]");
    if (!link) return;
    event.preventDefault();
    const quote = await textOf(reach(link.dataset.quote));
    if (quote) append(text, quote);
    form.scrollIntoView({ block: "center" });
  });

  document.addEventListener("thread:caught-up", ({ detail }) => {
    seen.value = detail.cursor;
    offerMoves();
    const isNewTurn = detail.arrived.some((each) => each.matches(".turn-post"));
    if (text.value.trim() || choice.isPicked || isNewTurn) echo();
    const others = detail.arrived.filter((each) => !each.matches(".own"));
    if (text.value.trim() && others.length) warnOf(others);
  });

  // From here on the quote is part of the unsent text, and a reload must not ask for it again.
  if (form.dataset.quoted) {
    if (!text.value.includes(form.dataset.quoted)) append(text, form.dataset.quoted);
    box.changed();
    history.replaceState(null, "", location.pathname);
  }
  if (text.value && !choice.isRead && !echoBox.querySelector(".notice")) echo();
  document.addEventListener("visibilitychange", () => document.visibilityState === "visible" && box.follow());
  addEventListener("pageshow", ({ persisted }) => persisted && (box.follow(), echo()));
  // Each connection begins with a hint of the log, and a hint of unsent text may have been lost before it.
  onHint(form.dataset.campaign, (hint) => (hint.kind === "unsent" || hint.isFirst) && box.follow());
}

function warnOf(arrived) {
  const warning = document.getElementById("arrived");
  for (const post of arrived) {
    const link = Object.assign(document.createElement("a"), { href: `#${post.id}` });
    link.textContent = post.matches(".turn-post") ? post.querySelector("h2").textContent : post.dataset.speaker;
    warning.append(warning.hidden ? "Posted while you were writing: " : ", ", link);
    warning.hidden = false;
  }
}

if (form) start();
