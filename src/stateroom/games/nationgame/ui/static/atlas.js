// The map as the control: pan, pinch or scroll it, tap a spot, or drag from what is yours to send it.
// With the keyboard, its middle stands for the finger.

const TILE = 512;
const OVERVIEW = 1024;
const TILED_KM = 1600;
const FINGER_PX = 22;
const WOBBLE_PX = 8;
const STEP_PX = 24;
const [CLOSEST, FAR] = [0.04, 1.3]; // kilometres to a pixel

const board = document.getElementById("board");
const map = () => board.querySelector(".atlas");
const svg = (name) => document.createElementNS("http://www.w3.org/2000/svg", name);
const setAll = (node, values) => Object.entries(values).forEach(([name, value]) => node.setAttribute(name, value));

const tiles = new Map();
const fingers = new Map();
const arrow = svg("path");
const aim = Object.assign(document.createElement("span"), { className: "aim tag alert" });
const buttons = Object.assign(document.createElement("div"), { className: "zoom" });
let camera; // until someone moves it, the map follows the server's frame
let gesture;
let scheduled;

function view() {
  const [x, y, width, height] = map().dataset.frame.split(" ").map(Number);
  const box = map().getBoundingClientRect();
  return { box, ...(camera ?? { x: x + width / 2, y: y + height / 2, scale: Math.max(width / box.width, height / box.height) }) };
}

function pointAt({ clientX, clientY }) {
  const { box, x, y, scale } = view();
  return { x: x + (clientX - box.left - box.width / 2) * scale, y: y + (clientY - box.top - box.height / 2) * scale };
}

function draw() {
  scheduled = null;
  const atlas = map();
  const { box, x, y, scale } = view();
  if (!box.width) return;
  const [width, height] = [box.width * scale, box.height * scale];
  const frame = { x: x - width / 2, y: y - height / 2, width, height };
  // From afar the pins shrink, or neighbours would hide each other.
  const fullSize = scale * (document.body.matches(".projector") ? Math.max(1, box.width / 560) : 1);
  const pinScale = Math.max(fullSize * 0.45, Math.min(fullSize, 0.9));
  atlas.setAttribute("viewBox", Object.values(frame).join(" "));
  atlas.classList.add("live");
  atlas.classList.toggle("far", fullSize > FAR);
  atlas.ariaDescription = board.dataset.keys = atlas.dataset.keys;
  for (const pin of atlas.querySelectorAll(".pin")) pin.setAttribute("transform", `scale(${pinScale})`);
  for (const name of atlas.querySelectorAll(".name")) name.setAttribute("display", fullSize > Math.min(FAR, name.dataset.until) ? "none" : "inline");
  for (const plot of atlas.querySelectorAll(".plot")) layTiles(plot, frame, scale);
  if (!buttons.isConnected) board.append(buttons, aim);
}

const redraw = () => (scheduled ??= requestAnimationFrame(draw));

// A large map is an overview from afar, and from close by only the tiles in sight.
function layTiles(plot, frame, scale) {
  const [overview, ...laid] = plot.children;
  const [width, height] = [overview.width.baseVal.value, overview.height.baseVal.value];
  const { e: left, f: top } = plot.transform.baseVal[0].matrix;
  const wanted = [];
  if (Math.max(width, height) > OVERVIEW && Math.max(frame.width, frame.height) < TILED_KM) {
    const first = (start) => Math.max(0, Math.floor(start / TILE)) * TILE;
    for (let x = first(frame.x - left); x < Math.min(width, frame.x - left + frame.width); x += TILE) {
      for (let y = first(frame.y - top); y < Math.min(height, frame.y - top + frame.height); y += TILE) {
        const href = `${plot.dataset.path}_${x / TILE}_${y / TILE}.png`;
        wanted.push(tile(plot.dataset.key + href, { href, x, y, preserveAspectRatio: "none" }));
        // Each overlaps the next by a pixel of the screen, or the sea would show in the seam.
        setAll(wanted.at(-1), { width: Math.min(TILE + scale, width - x), height: Math.min(TILE + scale, height - y) });
      }
    }
  }
  laid.filter((each) => !wanted.includes(each)).forEach((each) => each.remove());
  plot.append(...wanted.filter((each) => !each.isConnected));
  overview.setAttribute("display", wanted.length && wanted.every((each) => each.isLoaded) ? "none" : "inline");
}

function tile(key, attributes) {
  if (!tiles.has(key)) {
    const image = svg("image");
    image.onload = () => (image.isLoaded = true) && redraw();
    setAll(image, attributes);
    tiles.set(key, image);
  }
  return tiles.get(key);
}

// Brings this point of the world to that point of the screen, and never loses sight of the maps.
function look(point, { clientX, clientY }, scale) {
  const { box } = view();
  const [left, top, right, bottom] = map().dataset.bounds.split(" ").map(Number);
  const within = (value, least, most) => Math.max(least, Math.min(value, most));
  scale = within(scale, CLOSEST, 1.3 * Math.max((right - left) / box.width, (bottom - top) / box.height, 0.5));
  const x = within(point.x - (clientX - box.left - box.width / 2) * scale, left, right);
  camera = { x, y: within(point.y - (clientY - box.top - box.height / 2) * scale, top, bottom), scale };
  redraw();
}

function middle() {
  const { left, top, width, height } = view().box;
  return { clientX: left + width / 2, clientY: top + height / 2 };
}

const zoom = (factor, at = middle()) => look(pointAt(at), at, view().scale * factor);

// A finger is wider than a pin, so the nearest counts. An army is grasped by its flag.
function pinNear(event, selector) {
  const point = pointAt(event);
  const { scale } = view();
  const away = ({ dataset: { x, y, army } }) =>
    Math.hypot((x - point.x) / scale + (army ? 16 : 0), (y - point.y) / scale - (army ? 31 : 0));
  return [...map().querySelectorAll(selector)].filter((pin) => away(pin) < FINGER_PX).sort((a, b) => away(a) - away(b))[0];
}

function openSheet(query) {
  if (!document.getElementById("sheet")) return; // a replay is only looked at
  const link = Object.assign(document.createElement("a"), { href: `${map().dataset.table}?${new URLSearchParams(query)}` });
  document.body.append(link);
  link.click();
  link.remove();
}

function spotAt(event) {
  const { x, y } = pointAt(event);
  return { x: Math.round(x), y: Math.round(y) };
}

function pick(event) {
  const pin = pinNear(event, "a[href]");
  openSheet(pin ? new URL(pin.href.baseVal, document.baseURI).search : { sheet: "spot", ...spotAt(event) });
}

function grip() {
  const [one, other = one] = fingers.values();
  const spread = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1;
  return { clientX: (one.clientX + other.clientX) / 2, clientY: (one.clientY + other.clientY) / 2, spread };
}

const hold = (more) => (gesture = { start: grip(), point: pointAt(grip()), scale: view().scale, ...more });

function point(event) {
  const { x, y } = gesture.from.dataset;
  const to = pinNear(event, "[data-goal]")?.dataset ?? pointAt(event);
  setAll(arrow, { d: `M${x} ${y} ${to.x} ${to.y}`, stroke: "#fff", "stroke-width": 4 * view().scale });
  map().append(arrow);
  aim.textContent = map().dataset.turns.replace("{count}", Math.ceil(Math.hypot(to.x - x, to.y - y) / map().dataset.pace));
}

board.addEventListener("pointerdown", (event) => {
  if (!event.target.closest(".atlas") || event.button) return;
  event.preventDefault();
  board.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, event);
  const canSend = fingers.size === 1 && document.querySelector("#controls .orders");
  hold({ hasMoved: fingers.size > 1, from: canSend && pinNear(event, "[data-city], [data-army]") });
});

board.addEventListener("pointermove", (event) => {
  if (!fingers.has(event.pointerId)) return;
  fingers.set(event.pointerId, event);
  const [now, { start }] = [grip(), gesture];
  gesture.hasMoved ||= Math.hypot(now.clientX - start.clientX, now.clientY - start.clientY) > WOBBLE_PX;
  if (gesture.hasMoved && gesture.from) point(event);
  else if (gesture.hasMoved) look(gesture.point, now, (gesture.scale * start.spread) / now.spread);
});

function release(event) {
  if (!fingers.delete(event.pointerId)) return;
  arrow.remove();
  aim.textContent = "";
  if (fingers.size) return hold({ hasMoved: true });
  if (event.type === "pointercancel") return;
  if (!gesture.hasMoved) pick(event);
  else if (gesture.from) {
    const { city, army } = gesture.from.dataset;
    const goal = pinNear(event, "[data-goal]")?.dataset.goal;
    if (army || goal !== city) openSheet({ sheet: "send", ...(army ? { army } : { city }), ...(goal ? { goal } : spotAt(event)) });
  }
}

board.addEventListener("pointerup", release);
board.addEventListener("pointercancel", release);
// A pointer's tap has been dealt with. A keyboard's goes to the link.
board.addEventListener("click", (event) => {
  if (!event.detail || !event.target.closest(".atlas")) return;
  event.preventDefault();
  event.stopPropagation();
});
board.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(1.002 ** event.deltaY, event);
}, { passive: false });

board.addEventListener("keydown", (event) => {
  if (event.target !== map() || event.altKey || event.ctrlKey || event.metaKey) return;
  const { x, y, scale } = view();
  const pan = (east, south) => () => look({ x: x + east * STEP_PX * scale, y: y + south * STEP_PX * scale }, middle(), scale);
  const zooms = { "+": () => zoom(0.5), "=": () => zoom(0.5), "-": () => zoom(2) };
  const press = { ArrowLeft: pan(-1, 0), ArrowRight: pan(1, 0), ArrowUp: pan(0, -1), ArrowDown: pan(0, 1), Enter: () => pick(middle()), ...zooms }[event.key];
  if (!press) return;
  event.preventDefault();
  event.stopPropagation();
  press();
});
// A pin that the keyboard comes to is brought into sight.
board.addEventListener("focusin", ({ target: { dataset } }) => dataset.x && look({ x: +dataset.x, y: +dataset.y }, middle(), view().scale));

for (const [sign, name, onclick] of [["+", "in", () => zoom(0.5)], ["−", "out", () => zoom(2)], ["⌂", "home", () => (camera = null) || redraw()]]) {
  buttons.append(Object.assign(document.createElement("button"), { textContent: sign, ariaLabel: map().dataset[name], onclick }));
}
// A city's name is its id, which has an underscore for each space.
addEventListener("formdata", ({ target, formData }) => {
  if (target.querySelector(".naming")) formData.set("id", formData.get("id").trim().replace(/ +/g, "_"));
});
// The start of play brings everyone home.
const isLobby = () => Boolean(document.querySelector(".status.lobby"));
let wasLobby = isLobby();
addEventListener("shown", () => {
  if (wasLobby !== isLobby()) [camera, wasLobby] = [null, isLobby()];
  draw();
});
new ResizeObserver(redraw).observe(board);
