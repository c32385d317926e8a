// A map that is wider than its place scrolls, and should start where the party is.

export function centreMap(within) {
  const here = within?.querySelector(".map-here");
  const frame = here?.closest(".map-frame");
  if (!frame || frame.scrollLeft) return;
  const [room, view] = [here.getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollLeft = room.x + room.width / 2 - (view.x + view.width / 2);
}
