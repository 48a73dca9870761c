// Posts forms without leaving the page. Nothing here needs a secure context: classrooms use plain HTTP.

const SETTLE_MS = 350;
const TOAST_MS = 6_000;
const TRIES = 3;

const toast = document.getElementById("toast");
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
let toastTimer;
let unsure;

export function say(text) {
  toast.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), TOAST_MS);
}

// What the server draws, as its `html`, or else the `problem` in words.
export async function askServer(url, body) {
  const headers = { "X-CSRFToken": document.body.dataset.csrf };
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers });
    return response.ok ? { html: await response.text() } : { problem: (await response.json()).reason };
  } catch {
    return { problem: toast.dataset.unsent };
  }
}

// A form keeps its key until it has a sure answer, so it counts once however often it is sent or tapped.
async function send(url, body, tries) {
  const sent = body instanceof URLSearchParams ? `${url} ${body}` : body;
  if (unsure?.sent !== sent) unsure = { sent, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  const headers = { "X-CSRFToken": document.body.dataset.csrf, "Idempotency-Key": unsure.key };
  for (let attempt = 1; attempt <= tries; attempt++) {
    try {
      const signal = tries > 1 ? AbortSignal.timeout?.(8_000) : null;
      const response = await fetch(url, { method: "POST", body, headers, signal });
      if (response.status <= 500) unsure = null;
      if (response.redirected) location.assign(response.url);
      return response.ok ? "" : (await response.json()).reason;
    } catch {
      await sleep(500 * attempt);
    }
  }
  return toast.dataset.unsent;
}

export function fieldsOf(form, submitter) {
  const fields = new FormData(form);
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  return fields;
}

// A long text outlasts a reload, or the closing of its sheet, until it is sent.
const keeperOf = (box) => `${location.pathname}${location.search} ${box.form.elements.do.value} ${box.name}`;
const keptIn = (root) => root.querySelectorAll("textarea[data-kept]");
export const restore = (root) => keptIn(root).forEach((box) => (box.value ||= sessionStorage.getItem(keeperOf(box)) ?? ""));
document.addEventListener("input", ({ target }) => "kept" in target.dataset && sessionStorage.setItem(keeperOf(target), target.value));
restore(document);

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.elements._csrf_token) form.elements._csrf_token.value = document.body.dataset.csrf;
  if ("plain" in form.dataset) return;
  event.preventDefault();
  // The second tap of a double tap must not land on the next question.
  const page = document.body.classList;
  if (page.contains("busy")) return;
  page.add("busy");
  say("");
  submitter?.classList.add("tapped");
  const fields = fieldsOf(form, submitter);
  const body = form.enctype.startsWith("multipart") ? fields : new URLSearchParams(fields);
  const holder = form.closest("dialog");
  const leaves = "careful" in form.dataset;
  const sending = leaves ? send(form.action, body, 1) : send(location.href, body, TRIES);
  const [problem] = await Promise.all([sending, sleep(SETTLE_MS)]);
  say(problem);
  if (!problem && !leaves) clear(form, fields);
  if (!problem) holder?.dispatchEvent(new Event("accepted"));
  submitter?.classList.remove("tapped");
  page.remove("busy");
});

// A conversation keeps its recipients, and whatever has been typed since.
function clear(form, sent) {
  keptIn(form).forEach((box) => sessionStorage.removeItem(keeperOf(box)));
  if (!form.matches(".compose")) return form.reset();
  const { text } = form.elements;
  if (text.value.startsWith(sent.get("text"))) text.value = text.value.slice(sent.get("text").length);
}

// A browser cannot point at a faulty field inside a closed panel.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

// Or the list might be pasted, and the class then opened without it.
document.addEventListener("input", ({ target, inputType }) => {
  if (inputType === "insertFromPaste" && "sentOnPaste" in target.dataset) target.form.requestSubmit();
});

document.addEventListener("change", ({ target }) => {
  if (target.files?.length) {
    target.setCustomValidity(target.files[0].size > target.dataset.most ? target.dataset.tooLarge : "");
    target.form.requestSubmit();
  }
  // "Everyone" and "Moderator" stand alone, so that nothing is said more widely than was meant.
  const standsAlone = (box) => ["table", "moderator"].includes(box.value);
  for (const box of target.closest(".compose")?.querySelectorAll(":checked") ?? []) {
    if (target.checked && box !== target && (standsAlone(box) || standsAlone(target))) box.checked = false;
  }
});

document.addEventListener("click", (event) => {
  const { target, detail: clicks } = event;
  // A slow double click outlasts the settling, and a plain form has none.
  if (clicks > 1 && target.closest("form button")) event.preventDefault();
  const step = target.closest("[data-step]");
  if (step) {
    const input = step.parentNode.querySelector("input");
    input.stepUp(step.dataset.step);
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }
  const { copy, done } = target.dataset;
  if ("print" in target.dataset) print();
  if (copy) {
    document.getElementById(copy).select();
    if (document.execCommand("copy")) say(done);
  }
});

for (const field of document.querySelectorAll("[data-own-zone]")) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
