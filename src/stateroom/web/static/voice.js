// Tells a screen reader what is new, once. A live part would be read out in scraps at every push.

import { isShown } from "./focus.js";

const NEWS = `#offline, #notice p, #headline .lead, :is(#headline, #controls) [data-news], #status h2, #me [data-show], .asked h2,
  #chat summary:has(.tag:not([hidden]))`;

function wordsOf(element) {
  const copy = element.cloneNode(true);
  copy.querySelectorAll("svg, small.tag").forEach((ornament) => ornament.remove());
  return copy.textContent.replace(/\s+/g, " ").trim();
}

const news = () => new Set([...document.querySelectorAll(NEWS)].filter(isShown).map(wordsOf));
let known = news();

export function tellNews() {
  const now = news();
  const lines = [...now].filter((line) => !known.has(line));
  known = now;
  const paragraphs = lines.map((textContent) => Object.assign(document.createElement("p"), { textContent }));
  if (lines.length) document.getElementById("voice").replaceChildren(...paragraphs);
}
