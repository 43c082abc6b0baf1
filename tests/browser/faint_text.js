// Text whose contrast with its background is below WCAG AA.
() => {
    const parts = (colour) => colour.match(/[\d.]+/g).map(Number);
    const light = (rgb) => rgb.slice(0, 3).map((v) => v / 255).map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4))
        .reduce((sum, v, at) => sum + v * [0.2126, 0.7152, 0.0722][at], 0);
    const over = ([r, g, b, a = 1], under) => [r, g, b].map((v, at) => v * a + under[at] * (1 - a));
    const ground = (e) => (e ? over(parts(getComputedStyle(e).backgroundColor), ground(e.parentElement)) : [255, 255, 255]);
    return [...document.querySelectorAll("body *")]
        .filter((e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim()) && e.checkVisibility({opacityProperty: true, visibilityProperty: true}))
        .filter((e) => !e.closest("svg, :disabled, [aria-hidden=true]"))
        .filter((e) => !e.closest("[data-testid=stSliderThumbValue]")) // drawn above its thumb, not on it
        .filter((e) => {
            const [a, b] = [light(over(parts(getComputedStyle(e).color), ground(e))), light(ground(e))].sort((x, y) => y - x);
            return (a + 0.05) / (b + 0.05) < 4.5;
        })
        .map((e) => e.outerHTML.slice(0, 150));
}
