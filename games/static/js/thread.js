// Keeps an open thread up to date: new and changed posts, the side panel and the writer's place in the turn.

import { tick } from "./countdown.js";
import "./likes.js";
import { fetchPage, onHint, oneAtATime } from "./live.js";
import { centreMap } from "./map.js";
import "./unfold.js";

const FRESH = 1000;
const posts = document.getElementById("posts");

// Posts that arrive while the tab is hidden are read only once it is in sight again.
let readTo = posts.dataset.cursor;

const catchUp = oneAtATime(async () => {
  const isLatest = "latest" in posts.dataset;
  const url = new URL(posts.dataset.updates, location.href);
  url.searchParams.set("after", posts.dataset.cursor);
  const isReading = isLatest && document.visibilityState === "visible";
  if (isReading) url.searchParams.set("reading", readTo);
  const page = await fetchPage(url);
  const updates = page.getElementById("updates");
  if ("more" in updates.dataset) return location.reload();

  const [arrived, focused] = [[], document.activeElement];
  for (const post of updates.querySelectorAll(":scope > .post")) {
    const shown = document.getElementById(post.id);
    if (shown) shown.replaceWith(post);
    else if (isLatest && Number(post.dataset.post) > Number(posts.dataset.cursor)) arrived.push(post);
  }
  posts.dataset.cursor = updates.dataset.cursor;
  if (isReading) readTo = updates.dataset.cursor;
  show(arrived, updates.querySelectorAll(":scope > .fold"));
  for (const id of ["panel", "turn-line", "campaign-line", "tally", "battle"]) {
    const [shown, fresh] = [document.getElementById(id), page.getElementById(id)];
    for (const open of shown?.querySelectorAll("details[id][open]") ?? []) page.getElementById(open.id)?.setAttribute("open", "");
    if (shown && fresh && !shown.isEqualNode(fresh)) shown.replaceWith(fresh);
  }
  if (!focused.isConnected) focusAgain(focused);
  // The GM comes here on publishing, often just ahead of the turn's post.
  arrived.find((post) => `#${post.querySelector("header").id}` === location.hash)?.scrollIntoView();
  tick();
  centreMap(document.getElementById("panel"));
  untagSpentActions();
  document.dispatchEvent(new CustomEvent("thread:caught-up", { detail: { arrived, cursor: posts.dataset.cursor } }));
});

/** The composer stays where it is on the screen, so that nobody's text slides away as they type. */
function show(arrived, folds) {
  if (!arrived.length) return;
  const writing = document.activeElement.closest(".composer");
  const top = writing?.getBoundingClientRect().top;
  posts.querySelector(".empty")?.remove();
  document.getElementById("thread-notices").replaceChildren();
  arrived.forEach((post) => post.classList.add("arriving"));
  posts.append(...arrived);
  folds.forEach(gather);
  if (writing) scrollBy(0, writing.getBoundingClientRect().top - top);
}

/** Puts a run of bookkeeping into its fold, which comes empty. One that the page has already stays open or shut. */
function gather(fresh) {
  const run = fresh.dataset.posts.split(" ").flatMap((id) => document.getElementById(`post-${id}`) ?? []);
  const fold = run[0]?.closest(".fold") ?? fresh;
  if (fold === fresh) run[0]?.before(fold);
  else fold.firstElementChild.replaceWith(fresh.firstElementChild);
  fold.append(...run.filter((post) => !fold.contains(post)));
}

/** Someone else's vote replaces the buttons of a poll or the tally. */
function focusAgain(old) {
  [...document.querySelectorAll(".votes button")].find((each) => each.isEqualNode(old))?.focus({ preventScroll: true });
}

function untagSpentActions() {
  const acting = document.getElementById("panel").dataset.acting.split(" ");
  for (const tag of posts.querySelectorAll("[data-acts]")) {
    if (!acting.includes(tag.closest(".post").dataset.post)) tag.remove();
  }
}

const loadedAt = Date.now();
let hints = 0;
onHint(posts.dataset.campaign, (hint) => {
  // The first only says where the log stands. If it is late, things outside the log may have changed, such as a deadline.
  const isKnown = ++hints === 1 && Date.now() - loadedAt < FRESH && hint.seq === Number(posts.dataset.cursor);
  if (hint.kind !== "unsent" && !isKnown) catchUp();
});
centreMap(document.getElementById("panel"));
document.getElementById("side").addEventListener("toggle", () => centreMap(document.getElementById("panel")));
document.addEventListener("visibilitychange", () => document.visibilityState === "visible" && catchUp());
// A notice such as "your action is in" sits under the posts, and must not be missed.
if (document.referrer && !location.hash.startsWith("#turn-")) document.querySelector("#thread-notices .notice")?.scrollIntoView({ block: "center" });
