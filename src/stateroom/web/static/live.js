// Keeps the page's parts up to date: by a socket or, where that is blocked, by asking every few seconds.

import { setTime, tick } from "./clock.js";
import { bookmark } from "./focus.js";
import { say } from "./forms.js";
import { morph } from "./morph.js";
import { tellNews } from "./voice.js";

const PING_MS = 10_000;
const PATIENCE_MS = 4_000;
const POLL_MS = 2_000;
const SIGNED_OUT = 4401;
const TOO_MANY = 429;

const offline = document.getElementById("offline");
const chat = document.getElementById("chat");
const unread = chat?.querySelector("summary .tag");
let socket;
let silence;

const isAsked = () => Boolean(document.querySelector("[data-show]"));
const lastMessage = () => document.querySelector("#talk li")?.textContent;
// By post, a tab that is left open for days must not count as a visit.
const isUnread = () => document.hidden && "byPost" in offline.dataset;
const scene = () => document.querySelector("[data-scene]")?.dataset.scene;

function show({ now, ...parts }) {
  const [wasAsked, lastRead, lastScene] = [isAsked(), lastMessage(), scene()];
  const shown = document.querySelectorAll("[data-part]");
  const refocus = bookmark(document.activeElement);
  for (const part of shown) if (part.id in parts) morph(part, parts[part.id]);
  // A part that one scene held back must wait for the next one too.
  if (scene() !== lastScene) shown.forEach((part) => part.getAnimations().forEach((each) => (each.currentTime = 0)));
  if (now) setTime(now);
  tick();
  if (lastMessage() !== lastRead && !chat.open) unread.hidden = false;
  if (!offline.hidden) say(offline.dataset.back);
  offline.hidden = true;
  refocus();
  tellNews();
  if (Object.keys(parts).length) dispatchEvent(new Event("shown"));
  if (isAsked() && !wasAsked && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
}

// A part comes whole, or as its new lines and ranges of the lines that it had.
function patched(old, patch) {
  const lines = old?.split("\n");
  return Array.isArray(patch) ? patch.flatMap((piece) => (Array.isArray(piece) ? lines.slice(...piece) : piece)).join("\n") : patch;
}

function connect() {
  const heard = {};
  const own = new WebSocket(location.href.replace(/^http/, "ws").split("#")[0]);
  own.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = null;
    const news = JSON.parse(data);
    for (const name in news) news[name] = heard[name] = name === "now" ? news.now : patched(heard[name], news[name]);
    show(news);
  };
  own.onopen = () => own.send("ping");
  own.onclose = ({ code }) => (code === SIGNED_OUT ? location.reload() : lost());
  socket = own;
  silence = setTimeout(lost, PATIENCE_MS);
}

async function lost() {
  clearTimeout(silence);
  socket.onmessage = socket.onclose = null;
  socket.close();
  if (isUnread()) await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
  await poll();
  setTimeout(connect, POLL_MS * (0.5 + Math.random() / 2));
}

async function poll() {
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout?.(PATIENCE_MS) });
    if (response.status >= 500 || response.status === TOO_MANY) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const parts = [...page.querySelectorAll("[data-part]")];
    if (!parts.length || response.redirected) return location.reload();
    const { now } = page.getElementById("offline").dataset;
    show({ now, ...Object.fromEntries(parts.map((part) => [part.id, part.innerHTML])) });
  } catch {
    offline.hidden = false;
    tellNews();
  }
}

// A phone that slept may hold a socket that looks open and is dead.
function ping() {
  if (socket.readyState !== WebSocket.OPEN || silence) return;
  if (isUnread()) return lost();
  socket.send("ping");
  silence = setTimeout(lost, PATIENCE_MS);
}

show({ now: offline.dataset.now });
if (chat) chat.open ||= location.hash === "#chat";
chat?.addEventListener("toggle", () => (unread.hidden = true));
chat?.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  chat.open = false;
  chat.querySelector("summary").focus();
});
connect();
setInterval(ping, PING_MS);
addEventListener("online", ping);
document.addEventListener("visibilitychange", ping);
