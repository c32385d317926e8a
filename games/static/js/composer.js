// The composer: echoes the action, keeps the unsent text on the server, quotes, and warns of new posts.

import { insert } from "./editor.js";
import { onHint, oneAtATime, reach } from "./live.js";

const PAUSE = 600;
// Browsers refuse more than 64 kB of requests that outlive their page.
const MOST_KEPT_ALIVE = 60_000;
const NOT_SAVED = "Not saved: keep this tab open";
const NEWER_ELSEWHERE = "Not saved: there is newer text. Typing here replaces it.";
const UNHEARD = "That did not get through. Try again.";
const NO_ECHO = "The site is out of reach, so there is no preview yet. You can go on writing.";
const form = document.querySelector("form[data-unsent]");

function start() {
  const { text, seen } = form.elements;
  const saved = document.getElementById("saved");
  const echoBox = document.getElementById("echo");
  const movesBox = document.getElementById("moves");
  const fields = ["text", "speaker", "to"].map((name) => form.elements[name]).filter(Boolean);
  // Holds what the server has not taken, through a reload or a new sign-in in this tab.
  const spare = `unsent ${form.dataset.unsent}`;
  const spareOurs = `before ${spare}`;
  let edits = 0;
  let savedEdits = 0;
  let failedEdits = 0;
  // What the server may have from this tab: the text that it last took, and the first and last sent since with no answer.
  let ours = [form.dataset.kept ?? text.value.trim()];
  let sending = false;
  let whole = Boolean(echoBox.querySelector(".preview"));
  let timer;

  const post = (url, extra = {}, outlivesPage = false) => {
    const body = new URLSearchParams([...new FormData(form)].filter(([, value]) => typeof value === "string"));
    Object.entries(extra).forEach(([name, value]) => body.set(name, value));
    return reach(url, { method: "POST", body, keepalive: outlivesPage && String(body).length < MOST_KEPT_ALIVE });
  };

  const save = oneAtATime(async () => {
    const upTo = edits;
    if (sending || upTo === savedEdits) return;
    sessionStorage.setItem(spare, text.value);
    let trouble = NOT_SAVED;
    try {
      // Since a save failed, the writer may have gone on from another device. Only typing here replaces that.
      const newer = failedEdits > savedEdits && (await newerText());
      if (newer) showNewer(newer);
      if (newer && upTo === failedEdits) return (trouble = NEWER_ELSEWHERE);
      const sent = text.value.trim();
      if (!ours.includes(sent)) ours = [...ours.slice(0, 2), sent];
      sessionStorage.setItem(spareOurs, JSON.stringify(ours));
      if (!(await post(form.dataset.unsent, {}, true)).ok) return;
      [savedEdits, ours] = [upTo, [sent]];
      dropSpare();
    } finally {
      if (savedEdits < upTo) failedEdits = upTo;
      saved.textContent = savedEdits < upTo ? trouble : text.value && "Saved";
    }
  });

  const dropSpare = () => [spare, spareOurs].forEach((key) => sessionStorage.removeItem(key));
  const onServer = async () => (await reach(form.dataset.unsent)).json();

  /** What the server has, unless it came from this tab. */
  async function newerText() {
    const theirs = (await onServer()).text;
    return ours.includes(theirs) ? "" : theirs;
  }

  /** The text that a button asked for. If there is none, the writer is told why. */
  async function textOf(request) {
    const answer = await request.then((response) => response.json()).catch(() => ({ detail: UNHEARD }));
    if (!answer.text) saved.textContent = answer.detail;
    return answer.text;
  }

  const echo = oneAtATime(async () => {
    const response = await post(form.dataset.echo, whole ? { preview: "" } : {}).catch((outage) => {
      echoBox.replaceChildren(Object.assign(document.createElement("p"), { className: "hint", textContent: NO_ECHO }));
      throw outage;
    });
    if (response.ok) echoBox.innerHTML = await response.text();
  });

  /** Takes what was typed in another tab or on another device, unless this one has something newer. */
  const follow = oneAtATime(async () => {
    const upTo = edits;
    if (sending || upTo !== savedEdits) return;
    const unsent = await onServer();
    // The server trims it, and a space or a line end that was just typed must stay.
    if (edits !== upTo || sending || unsent.text === text.value.trim()) return;
    fields.forEach((field) => (unsent[field.name] || field.name !== "speaker") && (field.value = unsent[field.name]));
    ours = [unsent.text];
    if (unsent.to) form.querySelector(".whisper-to").open = true;
    saved.textContent = "";
    echo();
  });

  function changed() {
    edits += 1;
    saved.textContent = "";
    clearTimeout(timer);
    timer = setTimeout(() => (save(), echo()), PAUSE);
  }
  form.addEventListener("input", (event) => fields.includes(event.target) && changed());

  /** Types the picked move into the post, as one step that can be undone. */
  async function pick(button) {
    const withMove = await textOf(post(movesBox.dataset.url, { move: button.value }));
    if (!withMove) return;
    button.closest("details")?.removeAttribute("open");
    text.select();
    insert(text, withMove);
  }

  let offered = "";
  const offerMoves = oneAtATime(async () => {
    if (!movesBox) return;
    const response = await reach(`${movesBox.dataset.url}?speaker=${form.elements.speaker?.value ?? ""}`);
    const moves = response.ok ? await response.text() : offered;
    if (moves !== offered) movesBox.innerHTML = offered = moves;
  });
  form.elements.speaker?.addEventListener("change", offerMoves);
  if (document.getElementById("posts")) offerMoves();

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (event.submitter?.name === "preview") {
      whole = true;
      return echo();
    }
    if (event.submitter?.name === "move") return pick(event.submitter);
    // A save still on its way would bring the text back after the post had cleared it.
    sending = true;
    await save();
    dropSpare();
    form.submit();
  });
  addEventListener("pageshow", () => (sending = false));

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-quote]");
    if (!link) return;
    event.preventDefault();
    const quote = await textOf(reach(link.dataset.quote));
    if (quote) insert(text, `${text.selectionStart ? "\n\n" : ""}${quote}\n`);
    form.scrollIntoView({ block: "center" });
  });

  document.addEventListener("thread:caught-up", ({ detail }) => {
    seen.value = detail.cursor;
    offerMoves();
    const others = detail.arrived.filter((each) => !each.matches(".own"));
    if (text.value.trim() && others.length) warnOf(others);
  });

  document.addEventListener("visibilitychange", () => (document.visibilityState === "visible" ? follow() : save()));
  // A page that shows a quote or a refused post has newer text than the server.
  if (!document.getElementById("posts") && text.value) edits += 1;
  if (sessionStorage.getItem(spare)) {
    text.value = sessionStorage.getItem(spare);
    ours = JSON.parse(sessionStorage.getItem(spareOurs)) ?? ours;
    changed();
    failedEdits = edits;
  } else if (text.value && !echoBox.children.length) echo();
  onHint(form.dataset.campaign, (hint) => hint.kind === "unsent" && follow());
}

/** It stays in sight, so that the writer can copy from it even after replacing it. */
function showNewer(text) {
  const box = document.getElementById("newer");
  box.querySelector("textarea").value = text;
  box.hidden = false;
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
