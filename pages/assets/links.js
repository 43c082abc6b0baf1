// Follows the app's own links as the browser's Back does: the URL changes, and Streamlit runs the page that it names.
// A link's data-link lists the parameters that it changes on this page; if it is empty, the link leads to a page.
if (!window.followsLinks) {
  window.followsLinks = true;
  document.querySelector('link[rel~="icon"]').href = "/crosstable/logo.svg"; // Streamlit would load NumPy to set it

  const target = (link) => {
    const to = new URL(link.href), now = new URL(location.href), own = link.dataset.link.split(" ");
    const same = ["event", "stage"].every((name) => to.searchParams.get(name) === now.searchParams.get(name));
    const kept = link.dataset.link
      ? [...now.searchParams.keys(), ...to.searchParams.keys()].filter((name) => !own.includes(name))
      : document.querySelector(".ct-menu").dataset.shared.split(" ").filter((name) => same && !to.searchParams.has(name));
    for (const name of kept) {
      to.searchParams.delete(name);
      for (const value of now.searchParams.getAll(name)) to.searchParams.append(name, value);
    }
    return to;
  };

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-link]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    link.closest(":popover-open")?.hidePopover();
    const to = target(link);
    if (to.href !== location.href) history.pushState({}, "", to);
    dispatchEvent(new PopStateEvent("popstate"));
    if (!link.dataset.link) document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
  });

  // Streamlit makes each change of the URL a step of history. A search is one step, however it was typed.
  const push = history.pushState.bind(history);
  const butTheSearch = (address) => {
    const url = new URL(address, location.href);
    return url.searchParams.has("find") && (url.searchParams.delete("find"), url.href);
  };
  history.pushState = (state, title, address) =>
    butTheSearch(address) && butTheSearch(address) === butTheSearch(location.href)
      ? history.replaceState(state, title, address)
      : push(state, title, address);
}
