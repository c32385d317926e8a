// For someone who plays several characters: the one who is open above the box is the one who writes in it.

const { speaker, text } = document.querySelector("form[data-echo]")?.elements ?? {};
const sections = () => [...document.querySelectorAll("#turn-line .own-character")];
const speakersSection = () => sections().find((each) => each.dataset.speaker === speaker.value);
const isAwaited = () => Boolean(speakersSection()?.matches("[data-awaited]"));
let wasAwaited;

/** Words that are written already never pass to another character. */
function speakAs(section) {
  if (!section || text.value.trim() || speaker.value === section.dataset.speaker) return;
  if (![...speaker.options].some((each) => each.value === section.dataset.speaker)) return;
  speaker.value = section.dataset.speaker;
  for (const kind of ["input", "change"]) speaker.dispatchEvent(new Event(kind, { bubbles: true }));
}

function openSpeakers() {
  wasAwaited = isAwaited();
  if (wasAwaited) for (const each of sections()) each.open = each === speakersSection();
}

if (speaker) {
  openSpeakers();
  speaker.addEventListener("change", openSpeakers);
  document.addEventListener("click", ({ target }) => {
    const section = target.closest(".own-character > summary")?.parentElement;
    // Afterwards, since the click has yet to open it.
    if (section && !section.open) setTimeout(() => speakAs(section));
  });
  document.addEventListener("thread:caught-up", ({ detail }) => {
    const isNewTurn = detail.arrived.some((post) => post.matches(".turn-post"));
    const isDone = speakersSection() && (isNewTurn || (wasAwaited && !isAwaited()));
    if (isDone && document.activeElement !== text) speakAs(sections().find((each) => each.matches("[data-awaited]")));
    openSpeakers();
  });
}
