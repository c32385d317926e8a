// For every box with data-rules: shows how each line is read as it is typed, and offers names to finish it.

const PAUSE = 200;
// Other fields of the form that bear on how a line is read.
const BESIDE = ["name", "tags", "items", "like", "needs", "aim"];
const address = document.querySelector("meta[name=rules-reader]").content;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const list = make("ul", { id: "rules-names", role: "listbox", ariaLabel: "Suggestions", hidden: true });
const spoken = make("p", { className: "unseen", ariaLive: "polite" });
document.querySelector("main").append(list, spoken);
let offer = null;

async function ask(box, completes) {
  const [text, caret] = [box.value, box.selectionStart];
  const answer = text.trim() ? await fetched(box, text, completes ? text.slice(0, caret) : "") : { lines: [], names: [] };
  if (box.value !== text || !box.isConnected) return;
  showReading(box, answer.lines);
  if (box === document.activeElement) showNames(box, caret, answer.names);
}

/** With the site out of reach, nothing is shown. Saving checks the lines all the same. */
async function fetched(box, text, before) {
  const body = new URLSearchParams({ kind: box.dataset.rules, text, before });
  body.set("csrfmiddlewaretoken", box.form.elements.csrfmiddlewaretoken.value);
  body.set("about", box.closest("[data-about]")?.dataset.about ?? box.form.elements[box.dataset.aboutField]?.value ?? "");
  body.set("npc", box.dataset.npc ?? "");
  if (box.closest("[data-in-a-stage]")) body.set("in_a_stage", "yes");
  for (const name of BESIDE) body.set(name, box.form.elements[box.name.replace(/[^-]+$/, name)]?.value ?? "");
  try {
    return await (await fetch(address, { method: "POST", body })).json();
  } catch {
    return { lines: [], names: [] };
  }
}

function showReading(box, lines) {
  if (box.nextElementSibling?.matches(".rules-read")) box.nextElementSibling.remove();
  if (!lines.length) return;
  // It may stand inside the box's label, so a screen reader gets it apart.
  const shown = make("span", { className: "rules-read", ariaHidden: "true" });
  for (const { line, meaning, is_wrong } of lines) {
    const row = shown.appendChild(make("span", { className: is_wrong ? "bad" : "" }));
    row.append(line ? make("code", { textContent: line }) : "", " ", meaning);
  }
  box.after(shown);
  const last = lines.find((each) => each.is_wrong) ?? lines.at(-1);
  if (box === document.activeElement) spoken.textContent = `${last.line} ${last.meaning}`;
}

function showNames(box, caret, names) {
  closeNames();
  if (!names.length) return;
  offer = { box, caret, names, place: -1 };
  for (const [place, { name, kind }] of names.entries()) {
    const row = list.appendChild(make("li", { id: `rules-name-${place}`, role: "option" }));
    row.append(name, " ", make("span", { className: "hint", textContent: kind }));
  }
  list.hidden = false;
  const { left, top, bottom } = box.getBoundingClientRect();
  list.style.left = `${Math.max(Math.min(left, innerWidth - list.offsetWidth - 8), 0) + scrollX}px`;
  // On a phone, the keyboard takes the room below.
  const fitsBelow = bottom + list.offsetHeight < visualViewport.offsetTop + visualViewport.height || top < list.offsetHeight;
  list.style.top = `${(fitsBelow ? bottom : top - list.offsetHeight - 6) + scrollY}px`;
  box.setAttribute("aria-controls", list.id);
  spoken.textContent = `${names.length === 1 ? "A name fits" : `${names.length} names fit`}. Press the down arrow to choose.`;
}

function closeNames() {
  for (const name of ["aria-controls", "aria-activedescendant"]) offer?.box.removeAttribute(name);
  offer = null;
  list.hidden = true;
  list.replaceChildren();
}

function point(place) {
  offer.place = place;
  [...list.children].forEach((row, each) => (row.ariaSelected = String(each === place)));
  offer.box.setAttribute("aria-activedescendant", list.children[place].id);
}

function take(place) {
  const { box, caret, names } = offer;
  box.setRangeText(names[place].name, caret - names[place].typed, caret, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

addEventListener("input", ({ target, isComposing }) => {
  if (!target.matches("[data-rules]")) return;
  closeNames();
  clearTimeout(target.asking);
  if (!isComposing) target.asking = setTimeout(() => ask(target, true), PAUSE);
});
addEventListener("focusin", ({ target }) => {
  if (target.matches("[data-rules]") && !target.nextElementSibling?.matches(".rules-read")) ask(target, false);
});
addEventListener("online", () => document.activeElement?.matches("[data-rules]") && ask(document.activeElement, false));
addEventListener("focusout", closeNames);
addEventListener("resize", closeNames);
addEventListener("pointerdown", ({ target }) => target === offer?.box && closeNames());

// Before the page's own keys: Enter must take the name, and not send the form.
addEventListener(
  "keydown",
  (event) => {
    if (event.target !== offer?.box) return;
    const { place, names } = offer;
    if (event.key === "ArrowDown") point((place + 1) % names.length);
    else if (event.key === "ArrowUp" && place >= 0) point((place + names.length - 1) % names.length);
    else if (["Enter", "Tab"].includes(event.key) && place >= 0) take(place);
    else if (event.key === "Escape") closeNames();
    else return ["ArrowLeft", "ArrowRight", "ArrowUp", "Home", "End"].includes(event.key) && closeNames();
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
// The box keeps the focus.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("click", ({ target }) => target.closest("li") && take([...list.children].indexOf(target.closest("li"))));
