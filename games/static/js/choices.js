// The choices above the box: takes one without leaving the page, and follows the story as it comes in.

let first = null;
let following = false;

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button[name=choice]");
  if (!button) return;
  event.preventDefault();
  // The second click of a double click may fall on the next character's choices.
  if (event.detail > 1) return;
  const group = button.closest(".stage-choices");
  const body = new FormData(button.form);
  body.set("choice", button.value);
  [group.disabled, following, first] = [true, true, null];
  const response = await fetch(button.formAction, { method: "POST", body, headers: { Accept: "application/json" } }).catch(() => null);
  if (response?.ok) return;
  const answer = await response?.json().catch(() => null);
  group.disabled = following = false;
  group.querySelector("[role=alert]").textContent = answer?.detail ?? "That did not get through. Try again.";
});

// The next choices come into view, unless that would scroll the start of the outcome off the top.
document.addEventListener("thread:caught-up", ({ detail }) => {
  if (!following) return;
  first ??= detail.arrived.find((post) => post.matches(".turn-post"));
  const line = document.getElementById("turn-line");
  const next = line.querySelector(":is([open], #turn-line) > .stage-choices button:enabled");
  if (!first) {
    // The player has other characters to choose for, or waits for other players.
    if (!detail.arrived.some((post) => post.matches(".own"))) return;
    if (line.querySelector("[open]")) next?.focus({ preventScroll: true });
    return line.scrollIntoView({ block: "nearest" });
  }
  following = false;
  (next ?? line.querySelector("summary, button"))?.focus({ preventScroll: true });
  const toChoices = line.getBoundingClientRect().bottom - innerHeight + 24;
  const gently = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  scrollBy({ top: Math.min(toChoices, first.getBoundingClientRect().top - 12), behavior: gently ? "smooth" : "auto" });
});
