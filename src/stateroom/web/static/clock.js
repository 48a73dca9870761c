// Counts down by the server's time, since a phone's own may be minutes off.

const URGENT_SECONDS = 15;
const HOUR = 3600;
const DATE = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit", timeZoneName: "short" };
const language = document.documentElement.lang;
const dialect = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;

let offset = 0;

export function setTime(serverSeconds) {
  offset = serverSeconds - Date.now() / 1000;
}

function countdown(left) {
  if (left <= HOUR) return `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  const [unit, count] = left < 48 * HOUR ? ["hour", left / HOUR] : ["day", left / HOUR / 24];
  return Math.floor(count).toLocaleString(language, { style: "unit", unit, unitDisplay: "narrow" });
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function tick() {
  for (const clock of document.querySelectorAll("[data-ends]")) {
    const left = Math.max(0, Math.ceil(clock.dataset.ends - offset - Date.now() / 1000));
    write(clock, countdown(left));
    clock.classList.toggle("urgent", left <= URGENT_SECONDS);
  }
  for (const time of document.querySelectorAll("[data-at]")) {
    write(time, new Date(time.dataset.at * 1000).toLocaleString(dialect, DATE));
  }
}

setInterval(tick, 250);
