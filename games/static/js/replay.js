// The replay's slider, keys and Play button. Each moment is a page of its own, swapped in without leaving.

import { fetchPage, oneAtATime } from "./live.js";
import { centreMap } from "./map.js";

const form = document.getElementById("replay");
const { turn: slider, as: seenAs } = form.elements;
const [play, pace, trouble] = ["play", "pace", "trouble"].map((id) => document.getElementById(id));
let timer = null;
let isPlaying = false;
let ahead = {};

function addressOf(turn) {
  const url = new URL(`${turn}/`, form.action);
  if (seenAs?.value) url.searchParams.set("as", seenAs.value);
  return url.href;
}

// However fast the slider moves, one page is fetched at a time, and the last is the one asked for.
const show = oneAtATime(async () => {
  const url = addressOf(slider.value);
  const coming = ahead.url === url ? ahead.page : fetchPage(url).catch(() => null);
  ahead = {};
  const page = await coming;
  trouble.textContent = page ? "" : "That turn could not be fetched. Try again, or reload the page.";
  if (!page) return setPlaying(false);
  swapIn(page);
  history.replaceState(null, "", url);
  if (isPlaying) waitForNext();
});

function swapIn(page) {
  const [shown, fresh] = [document.getElementById("moment"), page.getElementById("moment")];
  for (const open of shown.querySelectorAll("details[id][open]")) page.getElementById(open.id)?.setAttribute("open", "");
  shown.replaceWith(fresh);
  centreMap(fresh);
  document.title = page.title;
  slider.max = page.getElementById("replay").elements.turn.max;
  for (const rel of ["prev", "next"]) {
    const link = form.querySelector(`[rel=${rel}]`);
    const freshLink = page.querySelector(`#replay [rel=${rel}]`);
    const hadFocus = link === document.activeElement;
    link.replaceWith(freshLink);
    if (hadFocus) (freshLink.href ? freshLink : slider).focus({ preventScroll: true });
  }
  // The bar sticks to the top of the screen, and the new turn should start just under it.
  const hidden = form.getBoundingClientRect().bottom - fresh.getBoundingClientRect().top;
  if (hidden > 0) scrollBy(0, -hidden);
}

function goTo(turn) {
  clearTimeout(timer);
  slider.value = turn;
  form.querySelector("output").value = `${slider.value} of ${slider.max}`;
  show();
}

function waitForNext() {
  clearTimeout(timer);
  if (slider.value === slider.max) return setPlaying(false);
  const url = addressOf(slider.valueAsNumber + 1);
  ahead = { url, page: fetchPage(url).catch(() => null) };
  timer = setTimeout(() => goTo(slider.valueAsNumber + 1), pace.value * 1000);
}

function setPlaying(on) {
  clearTimeout(timer);
  ahead = {};
  isPlaying = on;
  play.textContent = on ? "Pause" : "Play";
  // From the end it starts again, and from anywhere else it shows the next turn at once.
  if (on) goTo(slider.value === slider.max ? slider.min : slider.valueAsNumber + 1);
}

function step(by) {
  setPlaying(false);
  goTo(slider.valueAsNumber + by);
}

slider.addEventListener("input", () => step(0));
seenAs?.addEventListener("change", () => step(0));
play.addEventListener("click", () => setPlaying(!isPlaying));
form.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  step(link.rel === "next" ? 1 : -1);
});
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest("select, textarea, input:not([type=range])")) return;
  if (event.key.toLowerCase() === "k") return setPlaying(!isPlaying);
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  // The slider and a map that scrolls have their own use for the arrows.
  if (!by || event.target.closest("input, .map-wide")) return;
  event.preventDefault();
  step(by);
});
centreMap(document.getElementById("moment"));
for (const each of document.querySelectorAll("#play, .replay-options [hidden]")) each.hidden = false;
