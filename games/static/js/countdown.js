// Adds the time left to each deadline, also to those that arrive later.

function inWords(milliseconds) {
  if (milliseconds <= 0) return "now";
  const seconds = Math.ceil(milliseconds / 1000);
  const parts = [[Math.floor(seconds / 86400), "d"], [Math.floor(seconds / 3600) % 24, "h"], [Math.floor(seconds / 60) % 60, "min"], [seconds % 60, "s"]];
  const first = parts.findIndex(([count]) => count);
  return `in ${parts.slice(first, first + 2).filter(([count]) => count).map((part) => part.join("\u00a0")).join(" ")}`;
}

export function tick() {
  for (const time of document.querySelectorAll("[data-countdown]")) {
    time.dataset.countdown = inWords(new Date(time.dateTime) - Date.now());
  }
}

tick();
setInterval(tick, 1000);
