// Keeps an overlay up to date. Whatever goes wrong, the last picture stays and the next poll tries again.
const main = document.querySelector("main");
const source = `${location.pathname.replace(/\/$/, "")}/picture${location.search}`;
const keyed = () => [...main.querySelectorAll("[data-key]")].filter((row) => row.offsetParent);
let etag = main.dataset.etag;
let turn = 0;

function showPage() {
  const pages = [...main.querySelectorAll(".page")];
  pages.forEach((page, at) => page.classList.toggle("shown", at === turn % pages.length));
}

function fit() {
  const panel = main.querySelector(".panel");
  if (panel) panel.style.scale = Math.min(1, (innerHeight - 2 * main.offsetTop) / panel.offsetHeight);
}

function replace(html) {
  const tops = new Map(keyed().map((row) => [row.dataset.key, row.getBoundingClientRect().top]));
  const belt = () => main.querySelector(".belt")?.getAnimations()[0];
  const travelled = belt()?.currentTime;
  main.innerHTML = html;
  showPage();
  fit();
  if (travelled && belt()) belt().currentTime = travelled;
  for (const row of keyed()) {
    const moved = tops.get(row.dataset.key) - row.getBoundingClientRect().top;
    const from = Number.isNaN(moved) ? { opacity: 0 } : { transform: `translateY(${moved}px)` };
    if (moved !== 0) row.animate([from, { opacity: 1, transform: "none" }], { duration: 700, easing: "ease-in-out" });
  }
}

async function poll() {
  try {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 10000);
    const reply = await fetch(source, { headers: { "If-None-Match": etag }, cache: "no-store", signal: stop.signal });
    if (reply.status === 200 && reply.headers.get("ETag")) {
      replace(await reply.text());
      etag = reply.headers.get("ETag");
    }
  } catch {
    // The server is away.
  }
  setTimeout(poll, 600);
}

showPage();
fit();
addEventListener("resize", fit);
document.fonts.ready.then(fit);
setInterval(() => (turn++, showPage()), 1000 * main.dataset.seconds);
poll();
