// A visitor who uses the keyboard must always have a place on the page, whatever a redraw takes away.

// If `change` removes or disables the focused element, the focus goes to what held that element. If `heir` names an
// element, such as a new page's heading, it goes there in any case.
export function keepingFocus(root, change, heir) {
  const active = document.activeElement;
  const focused = active?.matches(":focus-visible") && root.contains(active) ? active : null;
  const holders = [];
  for (let holder = focused; holder && holder !== root; holder = holder.parentElement) holders.push(holder);
  change();
  if (!focused || (!heir && focused === document.activeElement && !focused.matches(":disabled"))) return;
  const places = [heir?.(), ...holders].filter((place) => place?.isConnected && !place.matches(":disabled"));
  places.some(takesFocus);
}

function takesFocus(place) {
  if (place.tabIndex < 0) place.tabIndex = -1; // lets a script give it the focus, and makes no stop for Tab
  place.focus({ preventScroll: true });
  return place === document.activeElement;
}
