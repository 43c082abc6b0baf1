// Reports which match of the bracket was clicked. Plotly's own selection misses quick taps, and stops a finger scrolling.
export default function ({ data, setTriggerValue }) {
  const clicked = (event) => {
    const box = event.target.closest?.(".st-key-wide-bracket .bars .point");
    if (box) setTriggerValue("pick", data.ids[[...box.parentElement.children].indexOf(box)]);
  };
  document.addEventListener("click", clicked);
  return () => document.removeEventListener("click", clicked);
}
