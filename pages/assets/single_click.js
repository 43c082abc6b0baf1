// The second click of a double click would land on whatever the first has brought there, such as the next pairing.
export default function () {
  let last = null;
  const guard = (event) => {
    const near = last && Math.abs(event.clientX - last.x) < 8 && Math.abs(event.clientY - last.y) < 8;
    if (near && (event.detail === 2 || event.timeStamp - last.at < 400)) {
      event.stopImmediatePropagation();
      event.preventDefault();
      return;
    }
    const changes = event.target.closest(":is(.stButton, .stFormSubmitButton, .ct-clickable) button");
    last = changes && !changes.closest(".st-key-replay-steps") ? { x: event.clientX, y: event.clientY, at: event.timeStamp } : null;
  };
  window.addEventListener("click", guard, true);
  return () => window.removeEventListener("click", guard, true);
}
