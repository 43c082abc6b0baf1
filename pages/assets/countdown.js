// Counts a clock down from the seconds that its element was given. Gives a function that stops that.
export function countdown(face, left, running) {
  const began = performance.now();
  const tick = () => {
    const seconds = Math.ceil(Math.max(0, left - (running ? (performance.now() - began) / 1000 : 0)));
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (face.textContent !== text) face.textContent = text;
  };
  const timer = setInterval(tick, 100);
  tick();
  return () => clearInterval(timer);
}
