// Marks runs of words in a textarea, by laying an unseen copy of its text over it.

export class Marks {
  #spans = [];
  #source = "";

  constructor(area) {
    this.area = area;
    this.layer = Object.assign(document.createElement("div"), { className: "text-marks", ariaHidden: "true" });
    area.after(this.layer);
    area.addEventListener("input", () => this.#draw());
    area.addEventListener("scroll", () => (this.layer.scrollTop = area.scrollTop));
    const sizes = new ResizeObserver(() => this.#draw());
    [area, area.parentElement].forEach((each) => sizes.observe(each));
  }

  /** The spans are the server's: they count code points of `source`, after its leading space. */
  show(spans, source) {
    const lead = source.length - source.trimStart().length;
    const points = spans.length ? [...source.slice(lead)] : [];
    const offset = (count) => lead + points.slice(0, count).join("").length;
    this.#spans = spans.map((span) => span.map(offset)).sort(([first], [second]) => first - second);
    this.#source = source;
    this.#draw();
  }

  /** A mark lasts for as long as the text up to its end is unchanged. */
  #draw() {
    const { area, layer } = this;
    const parts = [];
    let done = 0;
    for (const [start, end] of this.#spans) {
      if (end <= done || !area.value.startsWith(this.#source.slice(0, end))) continue;
      // Words that stand side by side are one mark.
      const from = parts.length && !area.value.slice(done, start).trim() ? done : Math.max(start, done);
      parts.push(area.value.slice(done, from), Object.assign(document.createElement("mark"), { textContent: area.value.slice(from, end) }));
      done = end;
    }
    layer.replaceChildren(...parts, parts.length ? `${area.value.slice(done)}\n` : "");
    if (!parts.length) return;
    const box = { top: area.offsetTop + area.clientTop, left: area.offsetLeft + area.clientLeft, width: area.clientWidth, height: area.clientHeight };
    for (const [side, pixels] of Object.entries(box)) layer.style[side] = `${pixels}px`;
    layer.scrollTop = area.scrollTop;
  }
}
