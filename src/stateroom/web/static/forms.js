// Posts forms without leaving the page. Nothing here needs a secure context: classrooms use plain HTTP.

const SETTLE_MS = 350;
const TOAST_MS = 6_000;
const TRIES = 3;

const toast = document.getElementById("toast");
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
let toastTimer;

function say(text) {
  toast.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), TOAST_MS);
}

// Every try carries the same key, so the action counts once however many arrive.
async function send(body) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const headers = { "X-CSRFToken": document.body.dataset.csrf, "Idempotency-Key": key };
  for (let attempt = 1; attempt <= TRIES; attempt++) {
    try {
      const response = await fetch(location.href, { method: "POST", body, headers, signal: AbortSignal.timeout?.(8_000) });
      return response.ok ? "" : (await response.json()).reason;
    } catch {
      await sleep(500 * attempt);
    }
  }
  return toast.dataset.unsent;
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (form.elements._csrf_token) form.elements._csrf_token.value = document.body.dataset.csrf;
  if ("plain" in form.dataset) return;
  event.preventDefault();
  // The second tap of a double tap must not land on the next question.
  const page = document.body.classList;
  if (page.contains("busy")) return;
  page.add("busy");
  submitter?.classList.add("tapped");
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  const [problem] = await Promise.all([send(body), sleep(SETTLE_MS)]);
  say(problem);
  if (!problem) form.reset();
  submitter?.classList.remove("tapped");
  page.remove("busy");
});

document.addEventListener("click", (event) => {
  const { target, detail: clicks } = event;
  // A slow double click outlasts the settling, and a plain form has none.
  if (clicks > 1 && target.closest("form button")) event.preventDefault();
  const { copy, done, show } = target.dataset ?? {};
  if (show) document.getElementById(show).scrollIntoView();
  if (copy) {
    document.getElementById(copy).select();
    if (document.execCommand("copy")) say(done);
  }
});
