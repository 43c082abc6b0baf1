// Shows each turn of an overlay, and gives its smallest letters and whatever text is cut, overlapped or out of its place.
async () => {
  await document.fonts.ready;
  const frame = document.querySelector(".frame");
  if (!frame) return null;
  const { fit } = await import("/crosstable/overlay_fit.js");
  const showTurn = fit(frame);
  const panel = frame.querySelector(".panel");
  const within = (box, outer, slack) =>
    box.left >= outer.left - 1.5 && box.right <= outer.right + 1.5 && box.top >= outer.top - slack && box.bottom <= outer.bottom + slack;
  const texts = [];
  for (const walker = document.createTreeWalker(panel, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    if (walker.currentNode.data.trim()) texts.push(walker.currentNode);
  }
  const [faults, unseen] = [new Set(), new Set(texts)];
  let smallest = Infinity;
  for (let turn = 0; turn < Number(frame.dataset.turns); turn++) {
    showTurn(turn);
    const whole = panel.getBoundingClientRect();
    if (!within(whole, frame.getBoundingClientRect(), 1.5)) faults.add("the panel leaves its place");
    for (const text of texts.filter((each) => !each.parentElement.closest(".off"))) {
      const [element, range] = [text.parentElement, document.createRange()];
      range.selectNode(text);
      unseen.delete(text);
      const scale = element.getScreenCTM?.().a ?? whole.width / panel.offsetWidth;
      const size = parseFloat(getComputedStyle(element).fontSize) * scale;
      smallest = Math.min(smallest, size);
      if (element.closest(".belt")) continue; // which rolls through its window
      const box = range.getBoundingClientRect();
      const middle = { x: box.left + 1, y: box.top + box.height / 2 };
      const seat = [...(element.closest("svg")?.querySelectorAll("rect") ?? [])]
        .map((each) => each.getBoundingClientRect())
        .find((each) => each.left <= middle.x && middle.x <= each.right && each.top <= middle.y && middle.y <= each.bottom);
      const holder = seat ?? element.closest("td, th, .tile, .side, .score, svg, header, .panel").getBoundingClientRect();
      if (!within(box, holder, size / 4) || !within(box, whole, 1.5)) faults.add(`cut: ${text.data}`);
    }
  }
  for (const text of unseen) faults.add(`never shown: ${text.data}`);
  showTurn(0);
  return { smallest, faults: [...faults].slice(0, 4), turns: Number(frame.dataset.turns) };
}
