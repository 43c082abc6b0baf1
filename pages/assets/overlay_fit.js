// Fits a picture to its place with nothing cut: smaller letters first, down to 14 px at 720p, then parts that take turns.
const SMALLEST = 14.2;
const USUAL = 18;

// The largest size at which `fits` holds, or else the smallest.
function largest(low, high, fits) {
  if (fits(high)) return high;
  for (let tries = 0; tries < 6; tries++) {
    const middle = (low + high) / 2;
    fits(middle) ? (low = middle) : (high = middle);
  }
  fits(low);
  return low;
}

// Gives a function that shows one of the turns.
export function fit(frame) {
  const panel = frame.querySelector(".panel");
  const all = (selector) => [...panel.querySelectorAll(selector)];
  const unit = Math.min(innerWidth / 1280, innerHeight / 720);
  const least = SMALLEST * Math.max(1, unit);
  const full = frame.classList.contains("at-full");
  const wanted = Math.max(least, (USUAL * unit * frame.dataset.size * (full ? 2 : 1)) / 100);
  const pictures = all("svg.page");
  const size = (element, pixels) => (element.style.fontSize = `${pixels}px`);
  const narrow = () => 
    [panel, ...all("header, .channel, .body")].every((each) => each.scrollWidth <= each.clientWidth + 1) &&
    pictures.every((each) => each.clientWidth <= each.parentNode.clientWidth - 0.8 * least);
  const short = () => panel.getBoundingClientRect().height <= frame.getBoundingClientRect().height + 0.1;

  let parts = [];
  const show = (turn) => parts.forEach((part) => part.classList.toggle("off", !turn.includes(part)));
  const allFit = (turns) => turns.every((turn) => (show(turn), short() && narrow()));
  // As many as fit in each turn, up to `most`.
  const packed = (most) => {
    const turns = [[]];
    for (const part of parts) {
      const more = [...turns.at(-1), part];
      more.length === 1 || (more.length <= most && (show(more), short())) ? (turns[turns.length - 1] = more) : turns.push([part]);
    }
    return turns;
  };

  frame.style.setProperty("--least", `${least}px`);
  frame.classList.remove("squeezed", "unwrapped");
  panel.style.transform = "";
  for (const each of all(".off")) each.classList.remove("off");
  for (const each of pictures) each.style.fontSize = "";
  size(frame, least);
  let turns = pictures.length ? pictures.map((each) => [each]) : all("tbody.page").map((page) => [...page.rows]);
  parts = turns.flat();
  turns = turns.length ? turns : [[]];
  show(turns[0]);
  frame.classList.toggle("squeezed", !narrow());
  frame.classList.add("unwrapped"); // names stay on one line, if they can in the smallest letters
  frame.classList.toggle("unwrapped", narrow());

  const rows = turns[0].length;
  const blocks = all(".body > :not(table, footer, .pages), tbody tr");
  for (const more of pictures.length ? [] : [parts, all("tbody tr"), blocks]) {
    if (allFit(turns)) break;
    parts = more;
    const tight = packed(more === blocks ? Infinity : rows);
    const even = packed(Math.ceil(parts.length / tight.length));
    turns = even.length > tight.length ? tight : even;
  }
  if (pictures.length) {
    const heading = largest(least, Math.min(wanted, USUAL * unit * 1.2), (pixels) => {
      size(frame, pixels);
      pictures.forEach((each) => size(each, Math.max(least, pixels * 0.85)));
      return allFit(turns);
    });
    const from = Math.max(least, heading * 0.85);
    for (const each of pictures) largest(from, Math.max(from, wanted), (pixels) => (size(each, pixels), allFit([[each]])));
  } else {
    largest(least, wanted, (pixels) => (size(frame, pixels), allFit(turns)));
  }
  frame.dataset.turns = turns.length;
  return (number) => {
    show(turns[number % turns.length]);
    panel.style.transform = "";
    if (!short()) panel.style.transform = `scale(${frame.clientHeight / panel.offsetHeight})`; // in a frame too small for any of that
  };
}
