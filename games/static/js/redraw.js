// Brings a page up to date from a newer copy of it, and keeps what is being typed, the focus and the caret.
//
// An element with data-part and an id is replaced only if it differs in more than its fields' values and its own
// parts. The parts in an element with data-list may also come, go and change places.

const NESTED = "[data-part], [data-list]";
const FIELDS = "input[name], select[name], textarea[name]";
// These are the page's own, and a newer copy has others.
const TOKENS = ["csrfmiddlewaretoken", "once"];
// Of each part, as the server sent it.
const outlines = new WeakMap();

const isTicked = (field) => field.matches("[type=radio], [type=checkbox]");
const isFixed = (field) => isTicked(field) || field.matches("button") || field.name === "row" || field.name.endsWith("-change");
export const keyOf = (field) => [field.closest("form")?.id, field.name, isFixed(field) ? field.value : ""].join(" ");
const valueOf = (field) => (isTicked(field) ? field.checked : field.value);
const fieldsIn = (root) => [...root.querySelectorAll(FIELDS)].filter((field) => !TOKENS.includes(field.name));
const nestedIn = (part) => [...part.querySelectorAll(NESTED)].filter((each) => each.parentElement.closest(NESTED) === part);

/** What each field holds now, apart from those that match `except`. */
export function valuesIn(root, except) {
  const fields = fieldsIn(root).filter((field) => !(except && field.matches(except)));
  return new Map(fields.map((field) => [keyOf(field), valueOf(field)]));
}

/** Call it before anything else changes the page. */
export function remember(root) {
  for (const part of [root, ...root.querySelectorAll("[data-part]")]) outlines.set(part, outline(part));
}

function outline(part) {
  const copy = part.cloneNode(true);
  for (const nested of nestedIn(copy)) nested.replaceWith(nested.id);
  for (const each of copy.querySelectorAll("input, option, details, textarea[name], .toolbar")) {
    for (const name of ["checked", "selected", "open", "hidden"]) each.removeAttribute(name);
    if (each.matches("input") && !isFixed(each)) each.removeAttribute("value");
    if (each.matches("textarea")) each.textContent = "";
  }
  return copy.outerHTML;
}

/**
 * `known` has the values that the server knew of when it made `fresh`, and is brought up to date. A field that differs
 * has been typed in since, and keeps its text. `stays` picks parts to leave alone. Gives the typed texts whose field is gone.
 */
export function redraw(root, fresh, known, stays) {
  const [page, focused] = [root.parentElement, document.activeElement];
  const [now, theirs] = [valuesIn(root), valuesIn(fresh)];
  const typed = fieldsIn(root).filter((field) => field.type !== "hidden" && valueOf(field) !== known.get(keyOf(field)));
  const typedKeys = new Set(typed.map(keyOf));
  const place = root.contains(focused) && focused.name ? placeOf(focused) : null;

  update(root, fresh, stays);

  const left = new Set(fieldsIn(page).map(keyOf));
  for (const field of fieldsIn(page)) {
    const key = keyOf(field);
    if (typedKeys.has(key)) fill(field, withBoth(field, now.get(key), known.get(key), theirs.get(key)));
    else if (theirs.has(key)) fill(field, isSameText(theirs.get(key), now.get(key)) ? now.get(key) : theirs.get(key));
    if (theirs.has(key)) known.set(key, typedKeys.has(key) ? theirs.get(key) : valueOf(field));
  }
  if (place) goBackTo(page, place);
  return typed.filter((field) => !left.has(keyOf(field)) && field.matches("textarea, input:not([type])")).map(valueOf);
}

function update(shown, fresh, stays) {
  if (stays(shown, fresh)) return shown;
  if (shown.matches("[data-list]")) return updateList(shown, fresh, stays);
  if (outlines.get(shown) !== outline(fresh)) return replace(shown, fresh);
  const newer = nestedIn(fresh);
  nestedIn(shown).forEach((part, place) => update(part, newer[place], stays));
  return shown;
}

function replace(shown, fresh) {
  const opened = [...shown.querySelectorAll("details[open] > summary")].map(summaryKey);
  remember(fresh);
  shown.replaceWith(fresh);
  for (const summary of fresh.querySelectorAll("details > summary")) {
    if (opened.includes(summaryKey(summary))) summary.parentElement.open = true;
  }
  return fresh;
}

function summaryKey(summary) {
  return [summary.closest("[data-part]").id, summary.textContent, summary.parentElement.querySelector("[name]")?.name].join(" ");
}

function updateList(list, fresh, stays) {
  const shown = new Map([...list.children].map((part) => [part.id, part]));
  const parts = [...fresh.children].map((part) => (shown.has(part.id) ? update(shown.get(part.id), part, stays) : (remember(part), part)));
  for (const part of [...list.children]) if (!parts.includes(part)) part.remove();
  if (parts.length === list.children.length && parts.every((part, place) => part === list.children[place])) return list;
  // Moving an element takes its focus and its undo history, so the others move around the one in use.
  const place = parts.findIndex((part) => part.contains(document.activeElement));
  if (place < 0) list.append(...parts);
  else {
    parts[place].before(...parts.slice(0, place));
    parts[place].after(...parts.slice(place + 1));
  }
  return list;
}

/** The server trims what it keeps, and the writer may have paused after a space. */
function isSameText(theirs, mine) {
  return typeof mine === "string" && theirs.trim() === mine.trim();
}

/** Text that came from elsewhere while the writer typed goes above theirs. */
function withBoth(field, mine, known, theirs) {
  if (!field.matches("textarea") || known === undefined || theirs === undefined || isSameText(theirs, known)) return mine;
  const added = theirs.endsWith(known.trim()) ? theirs.slice(0, theirs.length - known.trim().length) : theirs;
  return added.trim() ? `${added.trim()}\n\n${mine}` : mine;
}

function fill(field, value) {
  if (valueOf(field) !== value) field[isTicked(field) ? "checked" : "value"] = value;
}

function placeOf(field) {
  const { value, selectionStart, selectionEnd } = field;
  return { field, key: keyOf(field), top: field.getBoundingClientRect().top, value, selectionStart, selectionEnd };
}

function goBackTo(page, place) {
  const field = [...page.querySelectorAll("[name]")].find((each) => each.name && keyOf(each) === place.key);
  if (!field) return;
  if (field !== document.activeElement) field.focus({ preventScroll: true });
  const shift = field.value.length - place.value.length;
  if (place.selectionStart != null && (field !== place.field || shift)) {
    field.setSelectionRange(Math.max(place.selectionStart + shift, 0), Math.max(place.selectionEnd + shift, 0));
  }
  // What is being typed in stays where it was on the screen.
  if (place.selectionStart != null) scrollBy({ top: field.getBoundingClientRect().top - place.top, behavior: "instant" });
}
