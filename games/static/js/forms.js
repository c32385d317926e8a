// For every form: a second click does nothing while the first is on its way, and sending one form keeps what was typed in the others.

import "./user.js";

const CARRIED = "carried forms";
const WAIT = 10_000;
let sentAt = 0;

const isOwn = (control) => control.name && !control.closest("[data-unsent], [data-saves]") && !/^(password|file)$/.test(control.type);
const controlsOf = (form) => [...form.querySelectorAll("input, select, textarea")].filter(isOwn);
const nameOf = (form) => `${form.getAttribute("action")} ${form.querySelector("[name=form]")?.value}`;
const isTickBox = (control) => /^(checkbox|radio)$/.test(control.type);
const keyOf = (control) => (isTickBox(control) ? `${control.name}=${control.value}` : control.name);
const typedIn = new Set();

/** What was typed, with the version that it was typed on. */
function typed(form) {
  const kept = controlsOf(form).filter((each) => each.type !== "hidden" || each.name.endsWith("loaded"));
  return Object.fromEntries(kept.map((each) => [keyOf(each), isTickBox(each) ? each.checked : each.value]));
}

function putBack({ path, forms }) {
  for (const form of path === location.pathname ? document.forms : []) {
    const values = forms[nameOf(form)];
    if (!values) continue;
    for (const control of controlsOf(form).filter((each) => keyOf(each) in values)) {
      control[isTickBox(control) ? "checked" : "value"] = values[keyOf(control)];
    }
    typedIn.add(form);
    form.closest("details")?.setAttribute("open", "");
    form.prepend(Object.assign(document.createElement("p"), { className: "notice warning", textContent: "What you typed here is not saved yet." }));
  }
}

addEventListener("input", ({ target }) => target.form?.method === "post" && isOwn(target) && typedIn.add(target.form));

// On the window, so that any script which holds a form back has had its say.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (Date.now() - sentAt < WAIT && form.dataset.sent === event.submitter?.outerHTML) return event.preventDefault();
  [sentAt, form.dataset.sent] = [Date.now(), event.submitter?.outerHTML];
  const others = [...typedIn].filter((each) => each !== form && each.isConnected);
  const forms = Object.fromEntries(others.map((each) => [nameOf(each), typed(each)]));
  if (others.length && form.closest("main")) sessionStorage.setItem(CARRIED, JSON.stringify({ path: location.pathname, forms }));
});
addEventListener("pageshow", () => (sentAt = 0));

const carried = sessionStorage.getItem(CARRIED);
sessionStorage.removeItem(CARRIED);
if (carried) putBack(JSON.parse(carried));
