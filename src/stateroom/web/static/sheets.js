// Opens a sheet over the screen, and has the server draw it again as it is filled in.

import { bookmark } from "./focus.js";
import { askServer, fieldsOf, restore, say } from "./forms.js";
import { morph } from "./morph.js";

const TYPING_MS = 800;
const dialog = document.getElementById("sheet");
let address;
let latest = 0;
let typing;
let refocus;

// A change keeps what is being typed. A button may add or remove rows, and so starts afresh.
async function draw({ body, afresh, pressed, tapped = pressed }) {
  const turn = ++latest;
  clearTimeout(typing);
  tapped?.classList.add("tapped");
  const { html, problem } = await askServer(address, body);
  tapped?.classList.remove("tapped");
  if (problem) return say(problem);
  if (turn !== latest) return;
  const top = body ? dialog.scrollTop : 0;
  if (afresh) dialog.replaceChildren();
  morph(dialog, html);
  restore(dialog);
  if (!dialog.open) dialog.show();
  if (afresh) (twinOf(pressed) ?? dialog).focus({ preventScroll: true });
  dialog.scrollTop = top;
}

// A keyboard keeps its place.
const twinOf = (pressed) => pressed &&
  [...dialog.querySelectorAll("[name=_redraw]")].find((each) => each.value === pressed.value && each.checkVisibility?.());

function close() {
  latest++;
  clearTimeout(typing);
  if (!dialog.open) return;
  dialog.close();
  refocus();
}

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-close]")) close();
  const link = event.target.closest("a[href*='?sheet=']");
  if (!link) return;
  event.preventDefault();
  if (!dialog.contains(link)) refocus = bookmark(link);
  address = new URL(link.getAttribute("href"), document.baseURI);
  const member = link.closest("[data-as]")?.dataset.as ?? new URLSearchParams(location.search).get("as");
  if (member) address.searchParams.set("as", member);
  else if (!address.searchParams.has("as")) address.pathname = location.pathname;
  draw({ afresh: true, tapped: link });
});

// Words wait for a pause in the typing.
function redraw({ type, target }) {
  const { form } = target;
  if (!form?.matches(".draft") || (type === "input" && target.type === "number" && !target.value)) return;
  clearTimeout(typing);
  const send = () => draw({ body: new URLSearchParams(fieldsOf(form, { name: "_redraw", value: "" })) });
  if (type === "change" || target.type === "number") send();
  else typing = setTimeout(send, TYPING_MS);
}

// A tap on a map fills in the two fields that the map names.
dialog.addEventListener("click", ({ target, clientX, clientY }) => {
  const map = target.closest("[data-pick] > svg");
  if (!map) return;
  const point = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM().inverse());
  const [x, y] = map.closest("[data-pick]").querySelectorAll("input");
  [x.value, y.value] = [Math.max(x.min, Math.round(point.x)), Math.max(y.min, Math.round(point.y))];
  x.dispatchEvent(new Event("change", { bubbles: true }));
});

dialog.addEventListener("change", redraw);
dialog.addEventListener("input", redraw);

dialog.addEventListener("submit", (event) => {
  if (event.submitter?.name !== "_redraw") return;
  event.preventDefault();
  event.stopPropagation();
  draw({ body: new URLSearchParams(fieldsOf(event.target, event.submitter)), afresh: true, pressed: event.submitter });
});

// It is not modal, so that a finger can go on to the next tile. Tab goes round inside it all the same.
dialog.addEventListener("keydown", (event) => {
  if (event.key !== "Tab") return;
  const stops = [...dialog.querySelectorAll("a[href], summary, :enabled:not(fieldset, option)")].filter((stop) => stop.checkVisibility());
  if (event.shiftKey) stops.reverse();
  if (event.target !== stops.at(-1) && !(event.shiftKey && event.target === dialog)) return;
  event.preventDefault();
  stops[0].focus();
});

// A sheet that is one of a queue names the next.
dialog.addEventListener("accepted", () => {
  const next = dialog.querySelector("[data-next] a");
  next ? next.click() : close();
});
addEventListener("keydown", ({ key }) => key === "Escape" && close());
