// Steps through the slides, and gives each the largest type in which it fits. Without this, they scroll.

const KEYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const SMALLEST = 0.55;

const deck = document.querySelector("main");
const steps = document.getElementById("steps");
const slides = [...deck.children];
const current = () => slides.findIndex((slide) => slide.getBoundingClientRect().bottom > deck.clientHeight / 2);
const count = () => (steps.querySelector("output").value = `${current() + 1} / ${slides.length}`);

// After the last slide come those of the class's next table.
function step(by) {
  const next = current() + by;
  if (next === slides.length) document.querySelector("[rel=next]")?.click();
  slides[next]?.scrollIntoView();
}

function fit() {
  for (const slide of slides) {
    for (let scale = 1; scale >= SMALLEST; scale -= 0.05) {
      slide.style.setProperty("--fit", scale);
      if (slide.offsetHeight <= deck.clientHeight && slide.scrollWidth <= slide.clientWidth) break;
    }
  }
  count();
}

addEventListener("keydown", (event) => {
  const isPress = event.key === " " && event.target.closest("button");
  if (!KEYS[event.key] || isPress || event.altKey || event.metaKey) return;
  event.preventDefault();
  step(KEYS[event.key]);
});
steps.addEventListener("click", ({ target }) => target.matches("button") && step(Number(target.value)));
steps.hidden = false;
deck.addEventListener("scroll", count);
new ResizeObserver(fit).observe(deck);
document.fonts.ready.then(fit);
