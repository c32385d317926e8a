// For every form: a second click does nothing while the first is on its way, and what was typed outlasts a reload or the sending of another form.

import { keepInTab } from "./user.js";

const CARRIED = "carried forms";
const WAIT = 10_000;
// A draft that the server kept, and which came back with all of its form.
const RESTORED = ".restored:not([hidden])";
let sentAt = 0;
let lastSent = null;

const isOwn = (control) => control.name && !control.closest("[data-unsent], [data-saves]") && !/^(password|file)$/.test(control.type);
const isKept = (form) => form.method === "post" && form.closest("main") && !form.querySelector("[type=password]");
const controlsOf = (form) => [...form.querySelectorAll("input, select, textarea")].filter(isOwn);
const isTickBox = (control) => /^(checkbox|radio)$/.test(control.type);
const keyOf = (control) => (isTickBox(control) ? `${control.name}=${control.value}` : control.name);
const typedIn = new Set();

/** Tells a form from the others of its page, which may go to the same address. */
function nameOf(form) {
  const isFixed = (each) => each.type === "hidden" && !/^(csrfmiddlewaretoken|once|seen)$|loaded$/.test(each.name);
  const about = controlsOf(form).filter(isFixed).map((each) => each.value);
  const first = controlsOf(form).find((each) => each.type !== "hidden");
  return `${form.getAttribute("action")} ${form.querySelector("[name=form]")?.value ?? [first?.name, ...about]}`;
}

/** What was typed, with the version that it was typed on. */
function typed(form) {
  const kept = controlsOf(form).filter((each) => each.type !== "hidden" || each.name.endsWith("loaded"));
  return Object.fromEntries(kept.map((each) => [keyOf(each), isTickBox(each) ? each.checked : each.value]));
}

function putBack({ path, forms }) {
  for (const form of path === location.pathname ? document.forms : []) {
    const values = forms[nameOf(form)];
    if (!values || form.querySelector(RESTORED)) continue;
    const saved = typed(form);
    for (const control of controlsOf(form).filter((each) => keyOf(each) in values)) fill(control, values);
    if (JSON.stringify(typed(form)) === JSON.stringify(saved)) continue;
    typedIn.add(form);
    const discard = Object.assign(document.createElement("button"), { type: "button", className: "link", textContent: "Discard it" });
    discard.addEventListener("click", () => {
      for (const control of controlsOf(form).filter((each) => keyOf(each) in saved)) fill(control, saved);
      forget(form);
    });
    warn(form, "What you typed here is not saved yet. ", discard);
  }
}

function fill(control, values) {
  control[isTickBox(control) ? "checked" : "value"] = values[keyOf(control)];
}

function warn(form, ...words) {
  form.querySelector(".unsaved")?.remove();
  const notice = Object.assign(document.createElement("p"), { className: "notice warning unsaved", role: "status" });
  notice.append(...words);
  form.prepend(notice);
  form.closest("details")?.setAttribute("open", "");
  return notice;
}

function forget(form) {
  typedIn.delete(form);
  form.querySelector(".unsaved")?.remove();
}

function hasUnsaved(form) {
  const isChanged = (control) => {
    if (control.options) return control.selectedIndex !== Math.max([...control.options].findIndex((each) => each.defaultSelected), 0);
    return isTickBox(control) ? control.checked !== control.defaultChecked : control.value !== control.defaultValue;
  };
  const controls = [...form.querySelectorAll("input[name], select[name], textarea[name]")];
  return form.querySelector(`${RESTORED}, .notice.error, .field-error`) || controls.some(isChanged);
}

addEventListener("input", ({ target }) => target.form && isKept(target.form) && isOwn(target) && typedIn.add(target.form));
addEventListener("form:discarded", ({ target: form }) => {
  forget(form);
  // The page came with the draft in it, and now holds what is saved.
  for (const each of form.querySelectorAll("input, option, textarea")) {
    if (each.matches("option")) each.defaultSelected = each.selected;
    else if (isTickBox(each)) each.defaultChecked = each.checked;
    else if (each.type !== "file") each.defaultValue = each.value;
  }
});

// A button that acts on what another form has saved waits until that is what the screen shows.
document.addEventListener("submit", (event) => {
  const { savedBy, unsavedWarning } = event.submitter?.dataset ?? {};
  const other = savedBy && document.querySelector(`#${savedBy} form`);
  if (!other || !hasUnsaved(other)) return;
  event.preventDefault();
  const notice = warn(other, `${unsavedWarning} `, ...other.querySelectorAll(".unsaved button"));
  notice.classList.add("stopped");
  notice.scrollIntoView({ block: "center" });
});

// On the window, so that any script which holds a form back has had its say.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (Date.now() - sentAt < WAIT && form.dataset.sent === event.submitter?.outerHTML) return event.preventDefault();
  [sentAt, form.dataset.sent] = [Date.now(), event.submitter?.outerHTML];
  lastSent = form;
});
addEventListener("input", ({ target }) => target.form === lastSent && (lastSent = null));
addEventListener("pageshow", () => (sentAt = 0));
addEventListener("pagehide", () => {
  const unsent = [...typedIn].filter((each) => each !== lastSent && each.isConnected);
  const forms = Object.fromEntries(unsent.map((each) => [nameOf(each), typed(each)]));
  keepInTab(CARRIED, unsent.length ? { path: location.pathname, forms } : null);
});

const carried = sessionStorage.getItem(CARRIED);
sessionStorage.removeItem(CARRIED);
if (carried) putBack(JSON.parse(carried));
