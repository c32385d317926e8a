// Saves the desk as the GM works, and shows each new draft without touching what is being typed.

import "./editor.js";
import { onHint, oneAtATime, reach } from "./live.js";
import { keyOf, redraw, remember, valuesIn } from "./redraw.js";

const PAUSE = 500;
const LONG_WAIT = 15_000;
const OUT_OF_REACH = "The site is out of reach. This page will keep trying.";
const NOT_SAVED = "Not saved yet: the site is out of reach. Keep this tab open, and it will keep trying.";
const HELD_UP = "Your rulings are saved, but no worker has drafted them yet. If this lasts, tell whoever runs the site.";
const FIELD_GONE = "The desk has changed, and no longer has the place where you typed this.";
// Sent only by a button of their own.
const LOOSE = "[data-enter], [name=npc]";
const desk = document.getElementById("desk");
const form = () => document.getElementById("desk-form");
const shown = () => document.getElementById("desk-page");
// After a clash, a box holds both texts, and the desk only one of them.
let unsaved = "clash" in desk.dataset;
// A save may have landed though its answer was lost. It goes again as it was, before anything newer.
let unanswered = null;
// The rows of free play are forms of their own. These are the ids of those with something to save.
const unsavedRows = new Set();
// What the fields held when the server was last told, or last told the page. A refused press told it nothing.
const known = valuesIn(desk, desk.querySelector("[data-refusal]") && LOOSE);
let leaving = false;
let lastPressed = null;
let timer;
let awaitedSince = null;

const sync = oneAtATime(async () => {
  const isRepeat = Boolean(unanswered);
  // A press needs the version that a lost answer carried.
  if (leaving && !isRepeat && !unsavedRows.size) return;
  if (unsaved && !isRepeat && !leaving) [unanswered, unsaved] = [nextSave(), false];
  unanswered ??= nextRowSave();
  const saving = Boolean(unanswered);
  const response = await reach(location.pathname, saving ? { method: "POST", body: unanswered } : {}).catch((outage) => {
    awaitedSince = null;
    say(saving ? NOT_SAVED : OUT_OF_REACH);
    throw outage;
  });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  unanswered = null;
  if (!page.querySelector("#draft-state[data-awaited]")) awaitedSince = null;
  else awaitedSince ??= Date.now();
  const isClash = Boolean(page.querySelector("#desk[data-clash]"));
  if (isClash) keep(...page.getElementById("desk-kept").children);
  if ((response.ok || isClash) && page.getElementById("desk-page")) show(page, saving);
  else refused(page, saving);
  say(awaitedSince && Date.now() - awaitedSince > LONG_WAIT ? HELD_UP : "");
  unsaved ||= isClash;
  if (isClash || (isRepeat && unsaved) || unsavedRows.size) sync();
});

function nextSave() {
  const body = new URLSearchParams(new FormData(form()));
  // The same text may be saved twice, with another between.
  body.delete("once");
  for (const [key, value] of valuesIn(form(), LOOSE)) known.set(key, value);
  return body;
}

function nextRowSave() {
  const [id] = unsavedRows;
  unsavedRows.delete(id);
  const row = id && document.getElementById(id);
  if (!row) return null;
  const body = new URLSearchParams(new FormData(row));
  body.delete("once");
  body.set("known", known.get(keyOf(row.elements.text)) ?? "");
  for (const [key, value] of valuesIn(row)) known.set(key, value);
  return body;
}

/** Beside the buttons, which stay in sight. */
function say(trouble) {
  const line = document.getElementById("desk-trouble");
  if (line && line.textContent !== trouble) line.textContent = trouble;
}

function notice(kind, text) {
  return Object.assign(document.createElement("p"), { className: `notice ${kind}`, role: "alert", textContent: text });
}

function refused(page, saving) {
  unsaved ||= saving;
  const why = page.querySelector(".notice.error, .lede")?.textContent ?? "";
  const notices = document.getElementById("desk-notices");
  notices.replaceChildren(notice("error", saving ? `Not saved. ${why}` : why || OUT_OF_REACH));
  remember(notices);
  notices.scrollIntoView({ block: "center" });
}

/** Above the desk, where it stays until the page is left. */
function keep(...elements) {
  const kept = document.getElementById("desk-kept");
  kept.append(...elements);
  if (elements.length) kept.scrollIntoView({ block: "nearest" });
}

/** Text that waits for a button of its own, other than the one that was pressed. */
function hasLooseText() {
  const isSent = (field) => Boolean(lastPressed) && [field.dataset.enter, field.dataset.sentBy].includes(lastPressed.value);
  const fields = [...desk.querySelectorAll(LOOSE)].filter((field) => field.matches("textarea, input:not([type])"));
  return fields.some((field) => field.value.trim() !== field.defaultValue.trim() && !isSent(field));
}

function setDrafting(drafting) {
  desk.classList.toggle("drafting", drafting);
  form().querySelector("[value=publish]")?.toggleAttribute("disabled", drafting);
}

function show(page, wasSave) {
  const [fresh, seenDraft] = [page.getElementById("desk-page"), form().elements.draft?.value];
  const drafting = page.querySelector("[name=draft]")?.value === "";
  // The last draft stays in sight, dimmed, until the next is ready. So does a refusal, until the next save.
  const stays = (part, newer) =>
    (drafting && "ofDraft" in part.dataset) ||
    (part.id === "desk-notices" && !newer.children.length && !wasSave && part.querySelector("[data-refusal]"));
  const lost = redraw(shown(), fresh, known, stays).filter((text) => text.trim());
  for (const text of lost) {
    const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, ariaLabel: "What you wrote" });
    keep(notice("warning", FIELD_GONE), box);
  }
  // The editors in new parts show their tools on this.
  document.dispatchEvent(new Event("htmx:load"));
  // A press that is under way is about the draft that was on show.
  if (leaving && form().elements.draft) form().elements.draft.value = seenDraft;
  if (!leaving) setDrafting(drafting || (unsaved && desk.matches(".drafting")));
}

/** A button for readings names those that were on show. If it has changed, the server says what became of them. */
function standIn(sent, pressed) {
  if (!sent || pressed.split(":").length < 3) return null;
  return sent.appendChild(Object.assign(document.createElement("button"), { name: "do", value: pressed, hidden: true }));
}

desk.addEventListener("input", ({ target }) => {
  if (!target.form?.matches("[data-saves]") || target.matches(LOOSE)) return;
  if (target.form === form()) {
    unsaved = true;
    if (!target.matches("textarea")) setDrafting(true);
  } else unsavedRows.add(target.form.id);
  clearTimeout(timer);
  timer = setTimeout(sync, target.matches("[type=radio], [type=checkbox], select") ? 0 : PAUSE);
});

desk.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.dataset.enter) return;
  event.preventDefault();
  form().querySelector(`button[value="${event.target.dataset.enter}"]`).click();
});

desk.addEventListener("submit", async (event) => {
  lastPressed = event.submitter;
  if (leaving) return;
  event.preventDefault();
  const pressed = event.submitter?.value ?? "save";
  if (pressed === "save") return sync();
  // A save still on its way must not land after this press and undo it.
  const [id, action] = [event.target.id, event.target.elements.action_key?.value];
  if (event.target !== form()) await sync();
  leaving = true;
  do await sync();
  while (unsavedRows.size && !unanswered);
  setTimeout(() => {
    const sent = document.getElementById(id);
    const button = sent?.querySelector(`button[value="${pressed}"]`) ?? standIn(sent, pressed);
    // Meanwhile another action may have taken the place of the one that was ruled on.
    if (button && button.form.elements.action_key?.value === action) button.form.requestSubmit(button);
    else leaving = false;
  });
});
addEventListener("pageshow", () => (leaving = false));
addEventListener("beforeunload", (event) => {
  if (((unsaved || unanswered) && !leaving) || unsavedRows.size || hasLooseText()) event.preventDefault();
});

// Hints come through the broker. One may be lost, so a draft that is awaited is also looked for.
// So are the readings of a turn too large to read at once.
setInterval(() => (desk.matches(".drafting") || desk.querySelector("[data-unread]")) && sync(), 3000);
remember(shown());
setDrafting(form().elements.draft?.value === "");
onHint(desk.dataset.campaign, (hint) => hint.kind !== "unsent" && sync());
