// Runs the fragment round it again every so often, but never on the heels of something that the visitor did.
// Streamlit's own timer does, and the browser then keeps showing whatever the visitor's action has taken off the page.
export default function ({ data, setTriggerValue }) {
  const stop = new AbortController();
  let due = performance.now() + 1000 * data.seconds;
  const wait = () => (due = Math.max(due, performance.now() + 700));
  for (const name of ["pointerdown", "click", "keydown", "input", "change", "focusout", "drop", "popstate"]) {
    addEventListener(name, wait, { capture: true, signal: stop.signal });
  }
  const timer = setInterval(() => {
    if (performance.now() < due || !document.querySelector('[data-test-script-state="notRunning"]')) return;
    due = performance.now() + 1000 * data.seconds;
    setTriggerValue("tick", true);
  }, 100);
  return () => (stop.abort(), clearInterval(timer));
}
