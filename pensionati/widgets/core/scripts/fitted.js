// A panel that fits the screen: the room that a notebook leaves it, and what must scroll within it.

const NOTEBOOK_MARGIN = 40; // Pixels that are left of the cells around the panel.
const WIDE = 900; // From this width, a notebook's panel is no taller than its board needs.

const isInApp = (node) => Boolean(node.closest("[data-pn-app]"));

function fitScreen(panel, signal) {
  const scroller = scrollerOf(panel);
  function measure() {
    const room = scroller?.clientHeight - NOTEBOOK_MARGIN;
    if (room > 0) {
      const most = panel.offsetWidth >= WIDE ? 0.68 * panel.offsetWidth : Infinity;
      panel.style.setProperty("--pn-room", `${Math.floor(Math.min(room, most))}px`);
    }
    // Whatever scrolls must be within reach of the keyboard.
    for (const part of panel.querySelectorAll(".pn-scroll, .pn-words, .pn-side")) {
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
  signal.addEventListener("abort", () => sizes.disconnect());
}
