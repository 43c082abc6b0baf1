// Keeps an overlay up to date: the server pushes frames, and while it cannot, this asks. The last picture always stays.
const version = new URL(import.meta.url).search;
const [{ fit }, { countdown }] = await Promise.all(["./overlay_fit.js", "./countdown.js"].map((name) => import(name + version)));
const main = document.querySelector("main");
const address = (part) => `${location.origin}${location.pathname.replace(/\/$/, "")}/${part}${location.search}`;
let etag = main.dataset.etag;
let frame = main.firstElementChild;
let turn = 0;
let showTurn, turning, stopClock, socket, silence;

const rows = () => [...(frame?.querySelectorAll("[data-key]:not(.off)") ?? [])];
const belt = () => frame?.querySelector(".belt")?.getAnimations()[0];
const resultIn = (row) => row.querySelector(".result")?.textContent;

function refit() {
  showTurn = frame && fit(frame);
  showTurn?.(turn);
}

function begin(isNew) {
  stopClock?.();
  const face = frame?.querySelector(".clock b");
  stopClock = face && countdown(face, Number(face.dataset.left), "running" in face.dataset);
  if (isNew) {
    turn = 0;
    clearInterval(turning);
    if (frame) turning = setInterval(() => showTurn(++turn), 1000 * frame.dataset.seconds);
  }
  refit();
}

function replace(html) {
  const before = new Map(rows().map((row) => [row.dataset.key, [row.getBoundingClientRect().top, resultIn(row)]]));
  const travelled = belt()?.currentTime;
  const old = frame;
  main.insertAdjacentHTML("afterbegin", html);
  frame = html ? main.firstElementChild : null;
  const isNew = old?.dataset.scene !== frame?.dataset.scene;
  begin(isNew);
  if (isNew) {
    if (old) old.animate([{ opacity: 1 }, { opacity: 0 }], { duration: 180, fill: "forwards" }).onfinish = () => old.remove();
    const from = { opacity: 0, transform: "translateY(1.5vh)" };
    frame?.animate([from, { opacity: 1, transform: "none" }], { duration: 300, easing: "ease-out" });
    return;
  }
  old?.remove();
  if (travelled && belt()) belt().currentTime = travelled;
  for (const row of rows()) {
    const [top, result] = before.get(row.dataset.key) ?? [];
    const moved = top - row.getBoundingClientRect().top;
    const from = Number.isNaN(moved) ? { opacity: 0 } : { transform: `translateY(${moved}px)` };
    if (moved !== 0) row.animate([from, { opacity: 1, transform: "none" }], { duration: 700, easing: "ease-in-out" });
    if (result && result !== resultIn(row)) row.animate([{ backgroundColor: "var(--edge)" }, {}], 2500);
  }
}

function take(tag, html) {
  if (tag === etag) return;
  etag = tag;
  replace(html);
}

const pushed = () => socket?.readyState === WebSocket.OPEN;

function connect() {
  const own = (socket = new WebSocket(address("live").replace(/^http/, "ws")));
  const giveUp = (after) => {
    own.onclose = own.onmessage = socket = null;
    own.close();
    clearTimeout(silence);
    setTimeout(connect, after);
  };
  const expect = () => (clearTimeout(silence), (silence = setTimeout(giveUp, 70000, 0)));
  own.onclose = () => giveUp(1000 + 1000 * Math.random());
  own.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    expect();
    if (message.etag) take(message.etag, message.html);
  };
  expect();
}

async function poll() {
  try {
    const asking = { headers: { "If-None-Match": etag }, cache: "no-store", signal: AbortSignal.timeout(10000) };
    const reply = !pushed() && (await fetch(address("picture"), asking));
    const html = reply?.status === 200 && reply.headers.get("ETag") ? await reply.text() : null;
    if (html !== null && !pushed()) take(reply.headers.get("ETag"), html);
  } catch {
    // The server is away.
  }
  setTimeout(poll, 600);
}

begin(true);
main.className = "fitted";
addEventListener("resize", refit);
document.fonts.addEventListener("loadingdone", refit);
document.fonts.ready.then(refit);
setTimeout(poll, 600);
connect();
