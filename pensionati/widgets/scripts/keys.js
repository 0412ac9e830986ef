// The keys of a table.

const KEYS = ["ArrowLeft", "ArrowRight", "Home", "End", "Escape"];

function listenForKeys(el, act, signal) {
  const table = el.closest(".pn-table");
  if (!table || table.dataset.lmSuppressShortcuts) return;
  table.tabIndex = 0;
  table.dataset.lmSuppressShortcuts = "true";
  signal.addEventListener("abort", () => delete table.dataset.lmSuppressShortcuts);
  const typing = (event) => event.target.closest("input, select, textarea, .noUi-handle");
  // A clicked button may be redrawn or disabled, and would take the keys away with it.
  const focus = (event) => {
    if (event.detail && !typing(event)) table.focus({ preventScroll: true });
  };
  const key = (event) => {
    if (!KEYS.includes(event.key) || typing(event) || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    act(`key:${event.key}`);
  };
  table.addEventListener("click", focus, { signal, capture: true });
  table.addEventListener("keydown", key, { signal });
}
