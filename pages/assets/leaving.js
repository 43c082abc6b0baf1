// Streamlit forgets a page's widgets as it leaves, so a link waits until what was just typed has reached the server.
export default function () {
  const stop = new AbortController();
  const listen = (name, act) => addEventListener(name, act, { capture: true, signal: stop.signal });
  let typing = false;
  let committed = -Infinity;
  const busy = () => performance.now() - committed < 500 || document.querySelector(".ct-entry.saving");
  listen("input", () => (typing = true));
  listen("focusout", () => typing && ((typing = false), (committed = performance.now())));
  listen("click", (event) => {
    const link = event.isTrusted && event.target.closest('a[href]:not([target="_blank"])');
    if (!link) return;
    if (typing) document.activeElement.blur();
    if (!busy()) return;
    event.stopImmediatePropagation();
    event.preventDefault();
    const latest = performance.now() + 5000;
    const again = () => [...document.querySelectorAll("a")].find((each) => each.href === link.href) ?? link;
    const go = () => (busy() && performance.now() < latest ? setTimeout(go, 50) : (link.isConnected ? link : again()).click());
    go();
  });
  return () => stop.abort();
}
