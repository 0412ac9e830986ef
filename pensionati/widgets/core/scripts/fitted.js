// A panel that fits the screen: the room that a notebook leaves it, and what must scroll within it.

const NOTEBOOK_MARGIN = 40; // Pixels that are left of the cells around the panel.
const WIDE = 900; // From this width, a notebook's panel is no taller than its board needs.

const SCROLLS = ".pn-scroll, .pn-words, .pn-hints, .pn-side";

const isInApp = (node) => Boolean(node.closest("[data-pn-app]"));

/** A phone shows no scroll bar, so fitted.css draws an arrow on a part that has more below. */
function markMore(part) {
  part.toggleAttribute("data-more", part.scrollHeight - part.scrollTop > part.clientHeight + 4);
}

function fitScreen(panel, signal) {
  const scroller = scrollerOf(panel);
  const read = new WeakMap();
  function measure() {
    const room = scroller?.clientHeight - NOTEBOOK_MARGIN;
    if (room > 0) {
      const most = panel.offsetWidth >= WIDE ? 0.68 * panel.offsetWidth : Infinity;
      panel.style.setProperty("--pn-room", `${Math.floor(Math.min(room, most))}px`);
    }
    for (const part of panel.querySelectorAll(SCROLLS)) {
      // The next lesson's text comes in the same box, and must be read from its beginning.
      if (part.matches(".pn-words") && read.get(part) !== part.textContent) {
        read.set(part, part.textContent);
        part.scrollTop = 0;
      }
      markMore(part);
      // Whatever scrolls must be within reach of the keyboard.
      if (part.scrollHeight > part.clientHeight + 1) part.tabIndex = 0;
      else if (part !== document.activeElement) part.removeAttribute("tabindex");
    }
  }
  let due;
  function soon() {
    cancelAnimationFrame(due);
    due = requestAnimationFrame(measure);
  }
  const sizes = new ResizeObserver(soon);
  [panel, scroller].forEach((node) => node && sizes.observe(node));
  panel.addEventListener("pn-drawn", soon, { signal });
  const scrolled = ({ target }) => target.matches(SCROLLS) && markMore(target);
  panel.addEventListener("scroll", scrolled, { capture: true, signal });
  signal.addEventListener("abort", () => sizes.disconnect());
}
