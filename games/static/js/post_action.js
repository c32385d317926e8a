// The choices under one's own post: opens them in place, and keeps them up with the game.

import { reach } from "./live.js";

async function redraw(shown) {
  const response = await reach(`${shown.dataset.url}?part${"isOpened" in shown.dataset ? "&open" : ""}`);
  if (!response.ok || response.redirected) throw new Error(`${shown.dataset.url} answered ${response.status}`);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector(".post-action");
  if (fresh && "isOpened" in shown.dataset) fresh.dataset.isOpened = "";
  if (shown.isEqualNode(fresh)) return shown;
  // The composer stays where it is on the screen.
  const writing = document.activeElement.closest(".composer");
  const top = writing?.getBoundingClientRect().top;
  shown.replaceWith(fresh ?? "");
  if (writing) scrollBy(0, writing.getBoundingClientRect().top - top);
  return fresh;
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest(".post-action [data-open]");
  if (!link) return;
  event.preventDefault();
  const shown = link.closest(".post-action");
  shown.dataset.isOpened = "";
  const fresh = await redraw(shown).catch(() => location.assign(link.href));
  fresh?.querySelector("button")?.focus();
});

let standing = whereThingsStand();

/** It changes when a turn closes or opens, and when one of the reader's actions comes or goes. */
function whereThingsStand() {
  return document.getElementById("turn-line")?.dataset.standing;
}

document.addEventListener("thread:caught-up", ({ detail }) => {
  const before = standing;
  standing = whereThingsStand();
  if (standing === before && !detail.arrived.some((post) => post.matches(".own"))) return;
  for (const each of document.querySelectorAll(".post-action[data-url]")) redraw(each).catch(console.debug);
});
