"""Measures a page as it is shown: what is out of view, too small to tap, or faulted by axe-core."""

from axe_playwright_python.base import AXE_SCRIPT

FINGER = 44
"""Pixels, as in the Web Content Accessibility Guidelines at their highest level."""

_OUT_OF_VIEW = """(selector) => [...document.querySelectorAll(selector)].flatMap((node) => {
    if (!node.checkVisibility()) return [];
    const box = node.getBoundingClientRect();
    const frames = [{ top: 0, left: 0, right: innerWidth, bottom: innerHeight }];
    for (let up = node.parentElement; up !== document.body; up = up.parentElement) {
        if (getComputedStyle(up).overflow !== "visible") frames.push(up.getBoundingClientRect());
    }
    const cut = Math.max(...frames.flatMap((it) => [
        it.top - box.top, it.left - box.left, box.right - it.right, box.bottom - it.bottom,
    ]));
    return cut > 1 ? [`${node.dataset.act ?? node.className}: ${Math.round(cut)} px`] : [];
})"""
_SMALL_TARGETS = """(least) => [...document.querySelectorAll("button, select, input")]
    .filter((node) => node.checkVisibility() && !node.matches(".pn-spot"))
    .map((node) => [node.dataset.act ?? node.className, node.getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < least - 0.5)
    .map(([name, box]) => `${name}: ${Math.round(box.width)}×${Math.round(box.height)}`)"""
_VIOLATIONS = """async (within) => {
    const { violations } = await axe.run(within ?? document, {
        resultTypes: ["violations"], preload: false, iframes: false,
    });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""


def out_of_view(page, selector):
    """Those of some elements that the window, or a box that scrolls, cuts off, and by how much."""
    return page.evaluate(_OUT_OF_VIEW, selector)


def small_targets(page):
    """The controls that are narrower than a finger, but for the board's squares."""
    return page.evaluate(_SMALL_TARGETS, FINGER)


def violations(page, within=None):
    """What axe-core's default rules find in a page, or in a part of it, named as axe takes it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_VIOLATIONS, within)
