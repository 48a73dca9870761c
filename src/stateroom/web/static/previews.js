// A button with data-preview shows what the server makes of its form, in the element that it names.
// With data-live, it does so by itself as the form changes. Without scripts it opens a page.

import { askServer, fieldsOf } from "./forms.js";

const TYPING_MS = 250;

for (const button of document.querySelectorAll("[data-preview]")) {
  const { form, dataset } = button;
  const place = document.getElementById(dataset.preview);
  const isLive = "live" in dataset;
  let latest = 0;
  let typing;

  async function draw() {
    const turn = ++latest;
    const { html, problem } = await askServer(button.formAction, new URLSearchParams(fieldsOf(form)));
    if (turn === latest) Object.assign(place, problem ? { textContent: problem } : { innerHTML: html });
  }

  button.addEventListener("click", async (event) => {
    event.preventDefault();
    if (button.ariaDisabled || !form.reportValidity()) return;
    button.ariaDisabled = true;
    place.textContent = dataset.waiting;
    await draw();
    button.ariaDisabled = null;
    place.scrollIntoView({ block: "nearest" });
  });

  // An answer must never stand beside settings that it is not about.
  form.addEventListener("input", () => {
    latest++;
    clearTimeout(typing);
    if (isLive) typing = setTimeout(draw, TYPING_MS);
    else place.replaceChildren();
  });

  button.hidden = isLive;
  if (isLive) draw();
}
