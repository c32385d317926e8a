// One websocket to the campaign. It says only that something changed, so listeners fetch what they need.

const LONGEST_WAIT = 30_000;
const NO_ACCESS = 4403;
const RETRY = 5000;
const listeners = [];

/** Calls `listener` with each hint, and with {kind: "log", isFirst: true} on every connection, to catch up by. */
export function onHint(campaign, listener) {
  if (listeners.push(listener) === 1) connect(campaign, 0);
}

function connect(campaign, failures) {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/campaigns/${campaign}/`);
  socket.onmessage = (message) => {
    const hint = { ...JSON.parse(message.data), isFirst: !("live" in document.documentElement.dataset) };
    failures = 0;
    document.documentElement.dataset.live = "";
    listeners.forEach((listener) => listener(hint));
  };
  socket.onclose = (closed) => {
    delete document.documentElement.dataset.live;
    if (closed.code === NO_ACCESS) return;
    const wait = Math.min(LONGEST_WAIT, 500 * 2 ** failures) * (0.5 + Math.random());
    setTimeout(() => connect(campaign, failures + 1), wait);
  };
}

class Outage extends Error {}

/** As `fetch`, but it throws if the site or its database is out of reach. */
export async function reach(url, options) {
  const response = await fetch(url, options).catch(() => null);
  if (!response || [502, 503, 504].includes(response.status)) throw new Outage(`${url} is out of reach`);
  return response;
}

/**
 * Wraps an async job so that runs never overlap, and calls made during one give a single further run.
 * A run that could not `reach` the site is made again until it can.
 */
export function oneAtATime(job) {
  let running = null;
  let again = false;
  let retry;
  return function run() {
    again = true;
    running ??= (async () => {
      while (again) {
        again = false;
        clearTimeout(retry);
        await job().catch((error) => {
          console.debug(error);
          if (error instanceof Outage) retry = setTimeout(run, RETRY * (0.5 + Math.random()));
        });
      }
      running = null;
    })();
    return running;
  };
}

export async function fetchPage(url, options) {
  const response = await reach(url, options);
  if (!response.ok || response.redirected) throw new Error(`${url} answered ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}
