// Saves the desk as the GM works, and swaps in each new draft without touching what is being typed.

import "./editor.js";
import { onHint, oneAtATime, reach } from "./live.js";

const PAUSE = 500;
const LONG_WAIT = 15_000;
const OUT_OF_REACH = "The site is out of reach. This page will keep trying.";
const NOT_SAVED = "Not saved yet: the site is out of reach. Keep this tab open, and it will keep trying.";
const HELD_UP = "Your rulings are saved, but no worker has drafted them yet. If this lasts, tell whoever runs the site.";
const desk = document.getElementById("desk");
const form = document.getElementById("desk-form");
let unsaved = false;
// A save may have landed though its answer was lost. It goes again as it was, before anything newer.
let unanswered = null;
let leaving = false;
let timer;
let awaitedSince = null;

const sync = oneAtATime(async () => {
  const isRepeat = Boolean(unanswered);
  // A press needs the key that a lost answer carried.
  if (leaving && !isRepeat) return;
  if (unsaved && !isRepeat) [unanswered, unsaved] = [new URLSearchParams(new FormData(form)), false];
  const saving = Boolean(unanswered);
  const response = await reach(location.pathname, saving ? { method: "POST", body: unanswered } : {}).catch((outage) => {
    awaitedSince = null;
    say(saving ? NOT_SAVED : OUT_OF_REACH);
    throw outage;
  });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  unanswered = null;
  if (isRepeat && unsaved) sync();
  const fresh = page.getElementById("desk");
  if (!page.querySelector("#draft-state[data-awaited]")) awaitedSince = null;
  else awaitedSince ??= Date.now();
  say(awaitedSince && Date.now() - awaitedSince > LONG_WAIT ? HELD_UP : "");
  if (!response.ok) return refused(page, saving);
  const [work, freshWork] = [form.elements.work, page.querySelector("[name=work]")];
  if (saving && work && freshWork) work.value = freshWork.value;
  if (unsaved || leaving || !fresh) return;
  const isOutdated = fresh.dataset.shape !== desk.dataset.shape || work?.value !== freshWork?.value;
  if (isOutdated && !hasLooseText()) return location.replace(location.pathname);
  swap(page);
});

/** Beside the buttons, which stay in sight. */
function say(trouble) {
  const line = document.getElementById("desk-trouble");
  if (line && line.textContent !== trouble) line.textContent = trouble;
}

function refused(page, saving) {
  unsaved ||= saving;
  const notice = Object.assign(document.createElement("p"), { className: "notice error", role: "alert" });
  notice.textContent = `Not saved. ${page.querySelector(".notice.error, .lede")?.textContent ?? ""}`;
  document.getElementById("desk-notices").replaceChildren(notice);
  notice.scrollIntoView({ block: "center" });
}

/** Text that is sent only by its own button, and that loading the page again would lose. */
function hasLooseText() {
  return [...desk.querySelectorAll("[data-enter], .desk-free-play :is(textarea, input:not([type]))")].some((each) => each.value);
}

function setDrafting(drafting) {
  desk.classList.toggle("drafting", drafting);
  form.querySelector("[value=publish]")?.toggleAttribute("disabled", drafting);
}

function swap(page) {
  const drafting = page.querySelector("[name=draft]")?.value === "";
  setDrafting(drafting);
  const { name, selectionStart } = document.activeElement;
  for (const shown of desk.querySelectorAll("[data-fresh]")) {
    const fresh = page.getElementById(shown.id);
    // The last draft stays in sight, dimmed, until the next is ready. So does a refusal, until the next save.
    if (!fresh || fresh.isEqualNode(shown) || (drafting && "ofDraft" in shown.dataset)) continue;
    if (shown.id === "desk-notices" && !fresh.children.length && !desk.dataset.touched) continue;
    const hadFocus = shown.contains(document.activeElement);
    shown.replaceWith(fresh);
    const field = hadFocus && form.elements[name];
    field?.focus?.();
    if (selectionStart != null) field?.setSelectionRange?.(selectionStart, selectionStart);
  }
}

form.addEventListener("input", ({ target }) => {
  if (!("saves" in form.dataset) || "enter" in target.dataset) return;
  unsaved = desk.dataset.touched = true;
  if (!target.matches("textarea")) setDrafting(true);
  clearTimeout(timer);
  timer = setTimeout(sync, target.matches("[type=radio], [type=checkbox], select") ? 0 : PAUSE);
});

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.dataset.enter) return;
  event.preventDefault();
  form.querySelector(`button[value="${event.target.dataset.enter}"]`).click();
});

form.addEventListener("submit", async (event) => {
  if (leaving) return;
  event.preventDefault();
  if (event.submitter?.value === "save") return sync();
  // A save still on its way must not land after this press and undo it.
  leaving = true;
  await sync();
  setTimeout(() => form.requestSubmit(event.submitter));
});
addEventListener("pageshow", () => (leaving = false));
addEventListener("beforeunload", (event) => (unsaved || unanswered) && !leaving && event.preventDefault());

// Hints come through the broker. One may be lost, so a draft that is awaited is also looked for.
setInterval(() => desk.matches(".drafting") && sync(), 3000);
setDrafting(form.elements.draft?.value === "");
onHint(desk.dataset.campaign, (hint) => hint.kind !== "unsent" && sync());
