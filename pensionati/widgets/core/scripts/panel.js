// A panel in a notebook: which keys it takes, the focus, messages, scrolling, restarts.

const FIELDS = "input, select, textarea, .noUi-handle";
const TEXT_EDITING = /^([acvxyz]|Arrow\w+|Home|End|Backspace|Delete)$/i;
const KERNEL_GONE = ["restarting", "autorestarting", "terminating", "dead"];
const BELOW_CLICK = 26; // Pixels from a click to its message, which clears the row that was clicked.
const HOLD_IN_VIEW = 4000; // Milliseconds for which later outputs may still move a panel.

const isUsable = (node) => node.isConnected && !node.disabled && node.getClientRects().length > 0;

function focusPanel(node) {
  node.closest(".pn-panel")?.focus({ preventScroll: true });
}

/** Plain keys stay in the panel, where "x" must not cut a cell. Shortcuts go to JupyterLab. */
function shareKeys(panel, signal) {
  function passOut(event) {
    const { key, code, keyCode, ctrlKey, metaKey, shiftKey, altKey, target } = event;
    if (!target.matches(FIELDS) || !(ctrlKey || metaKey) || altKey || TEXT_EDITING.test(key)) return;
    // The fields of ipywidgets stop every key, so a copy is sent from outside them.
    const keys = { key, code, keyCode, ctrlKey, metaKey, shiftKey };
    const copy = new KeyboardEvent("keydown", { ...keys, bubbles: true, cancelable: true });
    if (!panel.parentElement.dispatchEvent(copy)) event.preventDefault();
    event.stopPropagation();
  }
  function keepIn(event) {
    const { key, ctrlKey, metaKey, shiftKey, altKey, target } = event;
    const shortcut = ctrlKey || metaKey || altKey || (shiftKey && key === "Enter") || /^F\d/.test(key);
    // In a field, Ctrl+Z is the field's own undo, and Alt types # and ~ on an Italian keyboard.
    if (!shortcut || target.matches("input:not([type=range]), textarea")) event.stopPropagation();
  }
  panel.addEventListener("keydown", passOut, { signal, capture: true });
  panel.addEventListener("keydown", keepIn, { signal });
}

/** When the control that has the focus is removed, hidden or disabled, a neighbour takes it. */
function keepFocus(panel, signal) {
  let around = []; // The focused element and its ancestors, which a removed one no longer knows.
  function remember({ target }) {
    around = [];
    for (let node = target; panel.contains(node); node = node.parentElement) around.push(node);
  }
  function restore() {
    const [last] = around;
    if (!last || isUsable(last) || ![last, document.body].includes(document.activeElement)) return;
    const row = around.slice(1, 3).find((node) => node.matches(".pn-row, .pn-stepper"));
    const next = [...(row?.querySelectorAll("button") ?? []), ...around.filter(isPanel)];
    next.find(isUsable)?.focus({ preventScroll: true });
  }
  const isPanel = (node) => node.matches(".pn-panel");
  const changes = new MutationObserver(() => around.length && requestAnimationFrame(restore));
  changes.observe(panel, { subtree: true, childList: true, attributeFilter: ["style", "disabled"] });
  signal.addEventListener("abort", () => changes.disconnect());
  panel.addEventListener("focusin", remember, { signal });
  const leave = ({ target }) => panel.contains(target) || (around = []);
  document.addEventListener("pointerdown", leave, { signal, capture: true });
  document.addEventListener("focusin", leave, { signal, capture: true });

  // After a click the keys are the panel's, and not those of whichever button was clicked.
  function clicked({ detail, target }) {
    const keepsKeys = target.closest("input, select, textarea, label, pre");
    if (detail && !keepsKeys) focusPanel(target);
  }
  panel.addEventListener("click", clicked, { signal, capture: true });
}

function scrollerOf(node) {
  return node.closest(".jp-WindowedPanel-outer");
}

/** The part of the window through which a panel is seen. */
function viewOf(panel) {
  const { top, bottom } = scrollerOf(panel)?.getBoundingClientRect() ?? {};
  return { top: top ?? 0, bottom: bottom ?? innerHeight };
}

/** Floats a message just under the last click, and keeps it in view as the notebook scrolls. */
function floatBanner(slot, panel, signal) {
  let clickedAt = null; // From the panel's top.
  let anchor = null;
  function place() {
    if (!slot.firstChild) return;
    const [box, view, height] = [panel.getBoundingClientRect(), viewOf(panel), slot.offsetHeight];
    const highest = Math.max(view.top - box.top + 6, 0);
    const lowest = Math.min(view.bottom - 6, box.bottom) - box.top - height;
    const below = anchor === null ? 0 : anchor + BELOW_CLICK;
    const wanted = anchor === null || below <= lowest ? below : anchor - BELOW_CLICK - height;
    slot.style.top = `${Math.max(Math.min(Math.max(wanted, highest), lowest), 0)}px`;
    // No wider than a board, it leaves the hand and the tabs free for the next try.
    const width = panel.matches(".pn-table") && panel.querySelector(".pn-board")?.offsetWidth;
    slot.style.width = width ? `${Math.max(width, 320)}px` : "";
  }
  function note(event) {
    if (slot.contains(event.target)) return;
    const box = event.target.getBoundingClientRect();
    const y = event.clientY ?? (event.target === panel ? null : box.top + box.height / 2);
    clickedAt = y === null ? null : y - panel.getBoundingClientRect().top;
  }
  function dismiss({ key }) {
    if (key !== "Escape") return;
    (slot.querySelector("[data-act]") ?? panel.querySelector(".pn-backdrop:not([hidden])"))?.click();
  }
  const options = { signal, capture: true };
  panel.addEventListener("pointerdown", note, options);
  panel.addEventListener("keydown", note, options);
  panel.addEventListener("keydown", dismiss, options);
  document.addEventListener("scroll", place, options);
  const changes = new MutationObserver(() => {
    anchor = clickedAt;
    place();
  });
  const sizes = new ResizeObserver(() => requestAnimationFrame(place));
  changes.observe(slot, { subtree: true, childList: true, characterData: true });
  [slot, panel].forEach((node) => sizes.observe(node));
  signal.addEventListener("abort", () => [changes, sizes].forEach((one) => one.disconnect()));
}

/** Once the kernel is gone, the panel is greyed and says what to do. */
function watchKernel(slot, panel, model, signal) {
  const { kernel } = model.widget_manager ?? {};
  function stop() {
    if (panel.classList.contains("pn-stopped")) return;
    const notices = model.get("notices");
    const notice = add(panel, "div", "pn-stopped-notice");
    notice.textContent = notices.stopped;
    notice.setAttribute("role", "status");
    for (const child of panel.children) child.inert = child !== notice;
    panel.classList.add("pn-stopped");
    const place = () => {
      const [box, view] = [panel.getBoundingClientRect(), viewOf(panel)];
      const middle = (Math.max(box.top, view.top) + Math.min(box.bottom, view.bottom)) / 2 - box.top;
      notice.style.top = `${Math.min(Math.max(middle, 30), box.height - 30)}px`;
    };
    place();
    document.addEventListener("scroll", place, { signal, capture: true });
  }
  const changed = (_, status) => KERNEL_GONE.includes(status) && stop();
  // A notebook draws a cell again when it is moved, which may be after the restart.
  if (slot.closest(".jupyter-widgets-disconnected") || kernel === null) stop();
  kernel?.statusChanged.connect(changed);
  kernel?.disposed.connect(stop);
  signal.addEventListener("abort", () => {
    kernel?.statusChanged.disconnect(changed);
    kernel?.disposed.disconnect(stop);
  });
}

/** Scrolls to the panel when Python asks, and lets go as soon as the reader does anything. */
function comeIntoView(panel, model, signal) {
  function come() {
    if (!model.get("come_into_view")) return;
    model.set("come_into_view", false);
    model.save_changes();
    const scroller = scrollerOf(panel);
    const done = new AbortController();
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      document.addEventListener(type, () => done.abort(), { signal: done.signal, capture: true });
    }
    let until = Infinity;
    function hold(now) {
      if (done.signal.aborted || signal.aborted || !scroller || now > until) return done.abort();
      const [box, view] = [panel.getBoundingClientRect(), viewOf(panel)];
      const off = Math.min(box.bottom + 8 - view.bottom, box.top - view.top);
      if (Math.abs(off) > 1) scroller.scrollTop += off;
      if (until === Infinity && isUsable(panel) && !panel.querySelector(".pn-town:not([src])")) {
        until = now + HOLD_IN_VIEW;
        // Otherwise the keys would still be those of the last cell, far below.
        const cell = document.activeElement;
        if (scroller.contains(cell) && cell.matches(".jp-Cell")) {
          panel.focus({ preventScroll: true, focusVisible: false });
        }
      }
      requestAnimationFrame(hold);
    }
    requestAnimationFrame(hold);
  }
  model.on("change:come_into_view", come);
  come();
}

/** Brings a whole school into view once, for someone who has never scrolled a notebook. */
function scrollToSchool(school, signal) {
  const timer = setInterval(() => {
    if (!school.querySelector(".pn-town[src]")) return;
    clearInterval(timer);
    school.scrollIntoView({ block: "nearest" });
  }, 200);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** Tells screen readers the panel's language. In the app, that is the whole page's. */
function speakLanguage(panel, { lang, keys, table }) {
  panel.lang = lang;
  panel.style.setProperty("--pn-keys", JSON.stringify(keys));
  if (panel.matches(".pn-table")) {
    panel.setAttribute("role", "group");
    panel.setAttribute("aria-label", table);
  }
  if (isInApp(panel) && !panel.parentElement.closest(".pn-panel")) document.documentElement.lang = lang;
}

/** Called with a banner's element once it is in its panel. */
function hostPanel(slot, model, signal) {
  const panel = slot.closest(".pn-panel");
  panel.tabIndex = panel.matches(".pn-table") ? 0 : -1;
  floatBanner(slot, panel, signal);
  model.on("change:notices", () => speakLanguage(panel, model.get("notices")));
  speakLanguage(panel, model.get("notices"));
  if (panel.matches(".pn-fitted")) fitScreen(panel, signal);
  if (panel.matches(".pn-school") && !isInApp(panel)) scrollToSchool(panel, signal);
  if (panel.parentElement.closest(".pn-panel")) return; // The outer panel does the rest.
  shareKeys(panel, signal);
  keepFocus(panel, signal);
  watchKernel(slot, panel, model, signal);
  comeIntoView(panel, model, signal);
}

/** A view joins the page some time after it is made. */
function whenInPanel(el, signal, then) {
  if (signal.aborted) return;
  if (el.isConnected && el.closest(".pn-panel")) then();
  else setTimeout(() => whenInPanel(el, signal, then), 30);
}
