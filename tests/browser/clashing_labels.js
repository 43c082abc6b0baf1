// How many labels the bracket has, and those that overlap another or leave their box or the page.
() => {
    const boxes = (query) => [...document.querySelectorAll(query)].map((e) => [e.textContent, e.getBoundingClientRect()]);
    const texts = boxes(".st-key-wide-bracket .textpoint text").filter(([text]) => text);
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
    const edge = document.querySelector(".st-key-wide-bracket").getBoundingClientRect().right;
    const outside = ([, a]) => a.right > edge || boxes(".bars .point").some(([, b]) => meet(a, b) && a.right > b.right);
    const over = (one, at) => texts.slice(at + 1).some(([, b]) => meet(one[1], b));
    return [texts.length, texts.filter((one, at) => outside(one) || over(one, at)).map(([text]) => text)];
}
