// Shows markup that the server has escaped, and reports clicks on anything with a data-pick attribute.
export default function ({ data, parentElement, setTriggerValue }) {
  let root = parentElement.querySelector(".ct-clickable");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "ct-clickable";
  }
  if (root.shown !== data.html) {
    const identity = (each) => each.dataset.pick ?? each.textContent;
    const focused = root.contains(document.activeElement) && identity(document.activeElement);
    const kind = document.activeElement.localName;
    const scrolled = root.firstElementChild?.scrollTop ?? 0;
    root.innerHTML = root.shown = data.html;
    root.firstElementChild.scrollTop = scrolled;
    if (focused) [...root.querySelectorAll(kind)].find((each) => identity(each) === focused)?.focus({ preventScroll: true });
  }
  for (const row of root.querySelectorAll("tr[data-pick]")) {
    const on = row.classList.toggle("selected", data.selected.includes(row.dataset.pick));
    row.querySelector("button.plain")?.setAttribute("aria-pressed", on);
  }
  root.onclick = (event) => {
    const target = event.target.closest("[data-pick]");
    if (!target || event.target.closest("a, [popovertarget], [popover]")) return;
    setTriggerValue("pick", target.dataset.pick);
    // On a phone the answer is below the list, out of sight.
    if (data.reveal && innerWidth < 900) document.querySelector(`.st-key-${data.reveal}`)?.scrollIntoView({ behavior: "smooth" });
  };
}
