// Opens whatever is folded around the place that a link leads to, such as a roll or a bookkeeping post.

function unfold() {
  const target = document.querySelector(":target");
  if (!target?.parentElement.closest("details:not([open])")) return;
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  target.scrollIntoView();
}

addEventListener("hashchange", unfold);
addEventListener("load", unfold);
