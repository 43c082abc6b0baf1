// Brings a part of the page into sight once it is drawn, unless it is in sight already.
export default function ({ data }) {
  const timer = setTimeout(() => {
    const part = document.querySelector(`.st-key-${data.key}`);
    if (part && part.getBoundingClientRect().top > 0.6 * innerHeight) part.scrollIntoView({ behavior: "smooth" });
  }, 300);
  return () => clearTimeout(timer);
}
