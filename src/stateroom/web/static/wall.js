// Nobody scrolls a projector, so the tables get the largest type in which they all fit.

const REMS = [0.3, 1.7];
const HALVINGS = 7;

const cards = document.querySelector(".cards");
const rows = Math.round(Math.sqrt(cards.children.length / 2));

function fits(rems) {
  cards.style.setProperty("--fit", `${rems}rem`);
  return cards.scrollHeight <= cards.clientHeight && cards.scrollWidth <= cards.clientWidth;
}

function fit() {
  let [small, large] = REMS;
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (small + large) / 2;
    [small, large] = fits(middle) ? [middle, large] : [small, middle];
  }
  fits(small);
}

cards.style.setProperty("--columns", Math.ceil(cards.children.length / rows));
new ResizeObserver(fit).observe(cards);
addEventListener("shown", fit);
document.fonts.ready.then(fit);
