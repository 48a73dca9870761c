// The paint box, whose brush has hard edges so that each pixel is one terrain; and a reading that follows its colours.

const MOST_UNDOS = 30;

const reread = document.getElementById("reread");
reread?.toggleAttribute("hidden");
reread?.form.addEventListener("change", () => reread.form.requestSubmit(reread));

const canvas = document.querySelector("canvas");
if (canvas) await paintBox(canvas);

async function paintBox(canvas) {
  const { width, height } = canvas;
  const [land, undo, done, brush] = ["land", "undo", "done", "width"].map((id) => document.getElementById(id));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.fillStyle = document.querySelector("[data-terrain=oceanic]").value;
  const sea = packed(context.fillStyle);
  context.fillRect(0, 0, width, height);
  if (history.state) {
    const bytes = Uint8Array.from(atob(history.state), (letter) => letter.charCodeAt());
    context.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0);
  } else if (canvas.dataset.base) {
    const base = Object.assign(new Image(), { src: canvas.dataset.base });
    await base.decode();
    context.drawImage(base, 0, 0);
  }
  const picture = context.getImageData(0, 0, width, height);
  const pixels = new Uint32Array(picture.data.buffer);
  const undos = [];
  const chosen = (name) => document.querySelector(`[name=${name}]:checked`).value;
  let last;
  let scheduled;

  function show() {
    scheduled = null;
    context.putImageData(picture, 0, 0);
    let count = 0;
    for (const pixel of pixels) count += pixel !== sea;
    const { least, words, short } = land.dataset;
    const written = (number) => Number(number).toLocaleString(document.documentElement.lang);
    land.value = (count < least ? short : words).replace("{land}", written(count)).replace("{least}", written(least));
    land.nextElementSibling.value = count;
    undo.disabled = !undos.length;
  }

  // With the page's entry in the history, so that it outlasts a reload, and a step back from its reading.
  function keep() {
    last = null;
    show();
    history.replaceState(canvas.toDataURL().split(",")[1], "");
  }

  function dab(x, y, radius, colour) {
    for (let row = Math.max(0, y - radius); row <= Math.min(height - 1, y + radius); row++) {
      const half = Math.floor(Math.sqrt(radius ** 2 - (row - y) ** 2));
      const [from, to] = [Math.max(0, x - half), Math.min(width, x + half + 1)];
      if (from < to) pixels.fill(colour, row * width + from, row * width + to);
    }
  }

  function stroke(to) {
    const [radius, colour] = [Math.round(1.7 ** brush.value), packed(chosen("paint"))];
    const steps = Math.ceil((Math.hypot(to.x - last.x, to.y - last.y) * 4) / Math.max(4, radius)) || 1;
    const along = (axis, step) => Math.round(last[axis] + ((to[axis] - last[axis]) * step) / steps);
    for (let step = 1; step <= steps; step++) dab(along("x", step), along("y", step), radius, colour);
    last = to;
  }

  function fill({ x, y }) {
    const [old, colour, open] = [pixels[y * width + x], packed(chosen("paint")), [y * width + x]];
    while (old !== colour && open.length) {
      const at = open.pop();
      if (pixels[at] !== old) continue;
      pixels[at] = colour;
      open.push(at - width, at + width, at % width ? at - 1 : at, (at + 1) % width ? at + 1 : at);
    }
  }

  function pointAt({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    return { x: Math.floor(((clientX - box.left) / box.width) * width), y: Math.floor(((clientY - box.top) / box.height) * height) };
  }

  canvas.onpointerdown = (event) => {
    if (!event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    undos.push(pixels.slice());
    if (undos.length > MOST_UNDOS) undos.shift();
    if (chosen("tool") === "fill") fill(pointAt(event));
    else stroke((last = pointAt(event)));
    show();
  };
  canvas.onpointermove = (event) => {
    if (!last || !event.isPrimary) return;
    stroke(pointAt(event));
    scheduled ??= requestAnimationFrame(show);
  };
  canvas.onpointerup = canvas.onpointercancel = keep;
  undo.onclick = () => {
    pixels.set(undos.pop());
    keep();
  };
  done.onclick = () =>
    canvas.toBlob((blob) => {
      const parcel = new DataTransfer();
      parcel.items.add(new File([blob], "painting.png"));
      done.form.elements.file.files = parcel.files;
      done.form.requestSubmit();
    });
  show();
}

// A colour as one of a canvas's pixels.
function packed(colour) {
  const bytes = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0];
}
