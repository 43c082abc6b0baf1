// Whatever scrolls sideways, is cut off, or has a word broken over two lines. It gives the count of words first.
() => {
  const faults = new Set(), main = document.querySelector('[data-testid="stMain"]');
  const said = (element) => `${element.localName}.${element.className} ${element.textContent.trim().slice(0, 50)}`;
  // A crosstable, a bracket and the editor's table of players are as wide as their event.
  const wide = '[class*="st-key-wide-"], .ct-scroll:has(> .grid, > .field)';
  const shown = (element) => element.checkVisibility() && element.clientWidth > 1 && !element.closest("svg, .ct-preview");
  for (const element of [main, ...main.querySelectorAll("*")].filter(shown)) {
    const style = getComputedStyle(element);
    if (element.scrollWidth <= element.clientWidth + 1 || style.overflowX === "visible" || element.matches(wide)) continue;
    if (["auto", "scroll"].includes(style.overflowX)) faults.add(`scrolls: ${said(element)}`);
    else if (element.textContent.trim()) faults.add(`cut: ${said(element)}`);
  }
  let words = 0;
  const texts = document.createTreeWalker(main, NodeFilter.SHOW_TEXT), range = document.createRange();
  while (texts.nextNode()) {
    const node = texts.currentNode, parent = node.parentElement;
    if (!parent.checkVisibility() || parent.closest("svg, style, code, textarea")) continue;
    // A word of more than 20 letters may have to break on a phone.
    for (const word of node.data.matchAll(/(?<![\p{L}\p{N}_])[\p{L}\p{N}_]{2,20}(?![\p{L}\p{N}_])/gu)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const boxes = [...range.getClientRects()].filter((box) => box.width > 0.5);
      words++;
      if (boxes.some((box) => box.top > boxes[0].top + 4)) faults.add(`broken: ${word[0]} in ${said(parent)}`);
      if (!parent.closest(wide) && boxes.some((box) => box.right > innerWidth + 1)) faults.add(`off screen: ${said(parent)}`);
    }
  }
  return [words, [...faults]];
}
