// A text area reports its text only when it is left, so leave it as soon as something has been pasted.
export default function () {
  const pasted = ({ target }) => {
    if (target.matches(".st-key-update-box textarea")) setTimeout(() => target.blur(), 50);
  };
  document.addEventListener("paste", pasted);
  return () => document.removeEventListener("paste", pasted);
}
