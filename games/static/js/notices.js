// Keeps the masthead's count of unread notices, and the list where it is open, up to date.

import { fetchPage, oneAtATime } from "./live.js";

const LONGEST_WAIT = 60_000;
const NO_ACCESS = 4403;
const badge = document.getElementById("unread-count");

const refreshList = oneAtATime(async () => {
  const page = await fetchPage(location.href);
  document.getElementById("notices").replaceWith(page.getElementById("notices"));
});

function show(unread) {
  if (badge.firstElementChild.textContent === String(unread)) return;
  badge.firstElementChild.textContent = unread;
  badge.hidden = unread === 0;
  if (document.getElementById("notices")) refreshList();
}

function connect(failures) {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/notices/`);
  socket.onmessage = (message) => {
    failures = 0;
    show(JSON.parse(message.data).unread);
  };
  socket.onclose = (closed) => {
    if (closed.code === NO_ACCESS) return;
    const wait = Math.min(LONGEST_WAIT, 500 * 2 ** failures) * (0.5 + Math.random());
    setTimeout(() => connect(failures + 1), wait);
  };
}

if (badge) connect(0);
