// Keeps a keyboard's or a screen reader's place when the control that it was on goes away.

// Never an answer, which a second press of Enter would give. From each of these, Tab leads to the question.
const RESTS = ["#controls > .tray > summary", "#controls > .tray[tabindex]", "[data-part]:has(.asked)", "#headline", "#status"];

export const isShown = (element) => element.getClientRects().length > 0;

function restOn(part) {
  for (const place of [part, ...RESTS.map((rest) => document.querySelector(rest))]) {
    if (!place || !isShown(place)) continue;
    if (place.matches("[data-part]")) place.tabIndex = -1;
    place.focus({ preventScroll: true });
    if (place === document.activeElement) return place;
  }
}

// Returns a function that gives the focus back to that element or, if it has gone, to the nearest thing.
export function bookmark(element) {
  const part = element.closest("[data-part]");
  return () => (isShown(element) ? element.focus({ preventScroll: true }) : restOn(part));
}

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.show) return;
  const place = restOn(document.getElementById(target.dataset.show));
  if (place?.matches("summary")) place.parentNode.open = true;
  else place?.scrollIntoView();
});

// What unfolds at the foot of a tray would be out of sight.
const bringIntoView = ({ target }) => target.matches(".tray [open]") && target.scrollIntoView({ block: "nearest" });
document.addEventListener("toggle", bringIntoView, true);
