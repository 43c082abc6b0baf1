// The controls that have not had the focus. A group of tabs, of options or of one game's results is one stop, and other
// keys move within it. A box's own buttons have the arrow keys, a file has Upload, and a chart's camera has no key.
() =>
  [...document.querySelectorAll('[data-testid="stMain"] :is(a, button, input, select, textarea, summary, [data-pick])')]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }) && !each.disabled)
    .filter((each) => !each.closest(".modebar, .stSelectbox button, .stMultiSelect button, .stNumberInput button, input[type=file]"))
    .filter((each) => !each.reached && !each.closest('[role="tablist"], [role="radiogroup"], .ct-board')?.reached)
    .map((each) => `${each.closest(".stElementContainer")?.firstChild.className} ${each.ariaLabel ?? each.textContent}`)
