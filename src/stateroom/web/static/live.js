// Keeps the page's parts up to date: by a socket or, where that is blocked, by asking every few seconds.

import { morph } from "./morph.js";

const PING_MS = 10_000;
const PATIENCE_MS = 4_000;
const POLL_MS = 2_000;
const SIGNED_OUT = 4401;

const offline = document.getElementById("offline");
let socket;
let silence;

const isAsked = () => Boolean(document.querySelector("[data-show]"));

function show(parts) {
  const wasAsked = isAsked();
  for (const [id, html] of Object.entries(parts)) morph(document.getElementById(id), html);
  offline.hidden = true;
  if (isAsked() && !wasAsked && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
}

function connect() {
  const own = new WebSocket(location.href.replace(/^http/, "ws").split("#")[0]);
  own.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = null;
    show(JSON.parse(data));
  };
  own.onclose = ({ code }) => (code === SIGNED_OUT ? location.reload() : lost());
  socket = own;
  silence = setTimeout(lost, PATIENCE_MS);
}

async function lost() {
  clearTimeout(silence);
  socket.onmessage = socket.onclose = null;
  socket.close();
  await poll();
  setTimeout(connect, POLL_MS * (0.5 + Math.random() / 2));
}

async function poll() {
  try {
    const response = await fetch(location.href, { signal: AbortSignal.timeout?.(PATIENCE_MS) });
    if (response.status >= 500) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const parts = [...page.querySelectorAll("[data-part]")];
    if (!parts.length || response.redirected) return location.reload();
    show(Object.fromEntries(parts.map((part) => [part.id, part.innerHTML])));
  } catch {
    offline.hidden = false;
  }
}

// A phone that slept may hold a socket that looks open and is dead.
function ping() {
  if (socket.readyState !== WebSocket.OPEN || silence) return;
  socket.send("ping");
  silence = setTimeout(lost, PATIENCE_MS);
}

connect();
setInterval(ping, PING_MS);
addEventListener("online", ping);
document.addEventListener("visibilitychange", ping);
