// The desk's own face of a match's clock, which is never delayed. It follows countdown.js.
export default function ({ data, parentElement }) {
  const face = parentElement.querySelector("b") ?? parentElement.appendChild(document.createElement("b"));
  Object.assign(face, { className: "ct-clock", role: "timer" });
  face.stop?.(); // new data runs this again, without the clean-up
  return (face.stop = countdown(face, data.left, data.running));
}
