// Asks each second whether the event has changed. If so it runs the page again, once the visitor and the page are still.
export default function ({ data, setTriggerValue }) {
  window.stopWatching?.(); // new data runs this again, without the clean-up
  const stop = new AbortController();
  let acted = -Infinity;
  for (const name of ["pointerdown", "click", "keydown", "input", "change", "focusout", "drop", "popstate"]) {
    addEventListener(name, () => (acted = performance.now()), { capture: true, signal: stop.signal });
  }
  const still = () => performance.now() - acted > 700 && document.querySelector('[data-test-script-state="notRunning"]');
  const look = async () => {
    const reply = await fetch(data.url, { cache: "no-store", signal: stop.signal }).catch(() => null);
    const state = reply?.ok && (await reply.text().catch(() => null));
    if (stop.signal.aborted) return;
    if (state && state !== data.state && still()) setTriggerValue("changed", true);
    timer = setTimeout(look, 1000);
  };
  let timer = setTimeout(look, 1000);
  return (window.stopWatching = () => (stop.abort(), clearTimeout(timer)));
}
