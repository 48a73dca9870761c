// Counts down by the server's time, since a phone's own may be minutes off.

const URGENT_SECONDS = 15;

let offset = 0;

export function setTime(serverSeconds) {
  offset = serverSeconds - Date.now() / 1000;
}

export function tick() {
  for (const clock of document.querySelectorAll("[data-ends]")) {
    const left = Math.max(0, Math.ceil(clock.dataset.ends - offset - Date.now() / 1000));
    const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("urgent", left <= URGENT_SECONDS);
  }
}

setInterval(tick, 250);
