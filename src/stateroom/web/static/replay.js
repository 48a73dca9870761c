// Shows each moment as the slider reaches it, asking for one at a time and always the latest.

import { askServer, say } from "./forms.js";
import { morph } from "./morph.js";

const reel = document.getElementById("reel");
const slider = reel.elements.at;
let shown = slider.value;
let isAsking = false;

async function follow() {
  if (isAsking || shown === slider.value) return;
  const [at, address] = [slider.value, `${reel.action}?${new URLSearchParams(new FormData(reel))}`];
  isAsking = true;
  const { html, problem } = await askServer(address);
  isAsking = false;
  if (problem) return say(problem);
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of page.querySelectorAll("[data-part]")) morph(document.getElementById(part.id), part.innerHTML);
  dispatchEvent(new Event("shown"));
  shown = at;
  if (at === slider.value) history.replaceState(null, "", address);
  else follow();
}

function move(by) {
  slider.value = slider.valueAsNumber + by;
  follow();
}

slider.addEventListener("input", follow);
reel.addEventListener("click", (event) => {
  if (!event.target.dataset.by) return;
  event.preventDefault();
  move(Number(event.target.dataset.by));
});
addEventListener("keydown", ({ key, target, altKey }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && !altKey && !target.matches("input, select")) move(by);
});
document.getElementById("viewer")?.addEventListener("change", ({ target }) => target.form.submit());
