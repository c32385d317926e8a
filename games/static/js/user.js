// Sees that what a tab stores or shows of one user never outlasts their sign-in.

const OWNER = "user";
const SPARE = "unsent ";
// "" for someone signed out. An error page that could not ask belongs to whoever had the tab.
const stated = document.documentElement.dataset.user;
const user = stated ?? sessionStorage.getItem(OWNER) ?? "";
const otherTabs = new BroadcastChannel("user");
let hasLeft = false;

/** Stores a copy of a box's text for this tab, or with null drops it. */
export function keepSpare(label, spare) {
  keepInTab(SPARE + label, spare);
}

export function keepInTab(key, value) {
  sessionStorage.removeItem(key);
  if (!value || hasLeft) return;
  sessionStorage.setItem(OWNER, user);
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch (tooLarge) {
    console.debug(tooLarge);
  }
}

export function spareOf(label) {
  return JSON.parse(sessionStorage.getItem(SPARE + label));
}

function spares() {
  const keys = sessionStorage.getItem(OWNER) ? Object.keys(sessionStorage) : [];
  return keys.filter((key) => key.startsWith(SPARE)).map((key) => [key, JSON.parse(sessionStorage.getItem(key))]);
}

/** If the session has merely ended, the server holds what was not saved until its writer signs in again. */
async function clearFor(next) {
  if ((sessionStorage.getItem(OWNER) ?? "") === next) return;
  const unsaved = next ? [] : spares().filter(([, spare]) => !spare.isSaved);
  sessionStorage.clear();
  if (next && next === user) sessionStorage.setItem(OWNER, next);
  // One at a time, since the first answer starts the session that holds them all.
  for (const [, { url, body }] of unsaved) {
    body.csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]")?.value ?? body.csrfmiddlewaretoken;
    await fetch(url, { method: "POST", body: new URLSearchParams(body) }).catch(console.debug);
  }
}

function leave() {
  hasLeft = true;
  sessionStorage.clear();
}

otherTabs.onmessage = ({ data }) => {
  if (!user) return;
  if (data.isLeaving) return leave();
  if (data.user === user) return (hasLeft = false);
  // Its writer may be signing in again over there, so the page stays as it is.
  if (!data.user && !hasLeft) return clearFor("");
  leave();
  document.body.replaceChildren();
  location.replace(location.pathname);
};

document.addEventListener("submit", ({ target }) => {
  if (!target.getAttribute("action")?.endsWith("/logout/")) return;
  leave();
  otherTabs.postMessage({ isLeaving: true });
});

if (stated !== undefined) {
  clearFor(user);
  otherTabs.postMessage({ user });
}
if (/\bform_sent=/.test(document.cookie)) {
  document.cookie = "form_sent=; max-age=0; path=/";
  for (const [key, spare] of spares()) if (spare.wasSent) sessionStorage.removeItem(key);
}
