// A table that is wider than its box gives up one thing after another until it fits. tables.css says what each step is.
if (!window.fitsTables) {
  window.fitsTables = true;
  const COLUMNS = ["late", "middling", "spare"]; // only worth a try in a table that has one
  const STEPS = [...COLUMNS, "why", "aside", "small", "titles", "words"];
  const widths = new WeakMap();
  const fit = (box) => {
    widths.set(box, box.clientWidth);
    box.dataset.without = "";
    for (const step of STEPS) {
      if (box.scrollWidth <= box.clientWidth) break;
      if (!COLUMNS.includes(step) || box.querySelector(`.${step}`)) box.dataset.without += ` ${step}`;
    }
  };
  const boxes = () => [...document.querySelectorAll(".ct-table:not(.grid, .field)")].map((table) => table.parentElement);
  const stale = (box) => box.clientWidth !== widths.get(box);
  const sizes = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (!target.isConnected) sizes.unobserve(target);
      else if (stale(target)) requestAnimationFrame(() => fit(target));
    }
  });
  const take = () => boxes().filter((box) => !widths.has(box)).forEach((box) => (fit(box), sizes.observe(box)));
  new MutationObserver(take).observe(document.body, { childList: true, subtree: true });
  document.fonts.addEventListener("loadingdone", () => boxes().forEach(fit));
  take();
}
