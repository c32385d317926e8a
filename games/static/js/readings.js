// The composer's choice of action. The server says what is on offer and selected; this shows it, and keeps it honest.

import { Marks } from "./marks.js";
import { keepInTab } from "./user.js";

const SURE = "sure:";

export class ChoiceOfAction {
  #html;
  // The text that the choices on show were read from.
  #read;
  #isSending = false;

  constructor(form, view) {
    Object.assign(this, { form, view, marks: new Marks(form.elements.text), said: document.getElementById("echo-said") });
    this.key = `choice ${form.elements.unsent.value}`;
    this.#read = form.elements.text.value;
    this.#restore();
    this.#mark();
    // A click, since pressing what is selected already makes it the writer's own choice too.
    view.addEventListener("click", ({ target }) => target.name === "reading" && this.#pick(target));
    form.addEventListener("input", ({ target }) => {
      this.#isSending = false;
      if (target.name === "speaker" || (target.name === "text" && !target.value.trim())) this.forget();
      else if (target.name === "text" && this.isPicked) this.#keep();
    });
    addEventListener("pageshow", () => (this.#isSending = false));
  }

  get #selected() {
    return this.view.querySelector("[name=reading]:checked");
  }

  get isRead() {
    return Boolean(this.view.querySelector("[data-read], .preview"));
  }

  get isPicked() {
    return Boolean(this.form.elements.picked?.value);
  }

  /** All that an answer depends on. */
  get question() {
    return JSON.stringify(["text", "speaker", "to", "picked"].map((name) => this.form.elements[name]?.value));
  }

  show(html) {
    // What was on the screen when Post was pressed is what goes.
    if (this.#isSending) return;
    this.#read = this.form.elements.text.value;
    if (html !== this.#html) {
      const focused = this.view.contains(document.activeElement) && meaning(document.activeElement);
      this.view.innerHTML = this.#html = html;
      const radios = [...this.view.querySelectorAll("[name=reading]")];
      if (focused) (radios.find((each) => meaning(each) === focused) ?? radios[0])?.focus({ preventScroll: true });
      this.#announce();
    }
    this.#mark();
  }

  /** Says why there is no answer. The choices stay as they are. */
  say(words) {
    this.#html = null;
    this.view.querySelector(".no-echo")?.remove();
    this.view.prepend(Object.assign(document.createElement("p"), { className: "hint no-echo", textContent: words }));
  }

  /** For when the text or its speaker is no longer the one that was read. */
  forget() {
    this.#html = null;
    if (this.#selected) this.#selected.checked = false;
    if (this.isPicked) this.form.elements.picked.value = "";
    keepInTab(this.key, null);
    this.#mark();
  }

  /** A move that the composer selected out of sight, as under Ctrl+Enter, is left for after posting. */
  send() {
    if (this.#isSending) return;
    this.#isSending = true;
    keepInTab(this.key, null);
    const selected = this.#selected;
    if (!selected?.value.startsWith(SURE) || !selected.closest(".reading-moves")) return;
    const { top, bottom } = selected.closest("label").getBoundingClientRect();
    if (bottom < 0 || top > innerHeight) this.forget();
  }

  #pick(radio) {
    this.#html = null;
    this.#isSending = false;
    this.form.elements.picked.value = radio.value = meaning(radio);
    this.#keep();
    this.#mark();
  }

  #keep() {
    const { text, picked, basis } = this.form.elements;
    keepInTab(this.key, { text: text.value.trim(), picked: picked.value, basis: basis.value });
  }

  /** After a reload, a draft has the choice that was made for it in this tab. */
  #restore() {
    const { text, picked, basis } = this.form.elements;
    const kept = JSON.parse(sessionStorage.getItem(this.key));
    if (picked && kept?.text && !this.isRead && kept.text === text.value.trim()) [picked.value, basis.value] = [kept.picked, kept.basis];
  }

  #mark() {
    const spans = this.#selected?.dataset.marks?.match(/\d+-\d+/g) ?? [];
    this.marks.show(spans.map((each) => each.split("-").map(Number)), this.#read);
  }

  /** Tells a screen reader only what is new. */
  #announce() {
    const words = (element) => element?.textContent.replace(/\s+/g, " ").trim();
    const moves = [...this.view.querySelectorAll(".reading-moves label")].map(words);
    const offer = moves.length ? `On offer: ${moves.join("; ")}` : words(this.view.querySelector("[data-read] [data-says]"));
    const said = [
      ...[...this.view.querySelectorAll(":scope > p:not([role])")].map(words),
      this.view.querySelector(".preview") && "The preview is under the box.",
      this.#selected ? `Selected: ${words(this.#selected.closest("label"))}` : offer,
    ].filter(Boolean).join(" ");
    if (said !== this.said.textContent) this.said.textContent = said;
  }
}

/** A button's value as it is when the writer has pressed it. */
function meaning(radio) {
  return radio.value?.replace(/^sure:/, "do:");
}
