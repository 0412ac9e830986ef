// Reports clicks and pointing, and stops the second half of a double click.

const DOUBLE_TAP = 350; // Milliseconds. Not every browser counts a finger's taps.
const SLIP = 4; // Pixels that a hand may move between the halves of a double click.

/** The name of a control that is pressed again and again, such as a stepper's +. */
const repeatName = (control) =>
  control.dataset.repeat ?? (control.matches(".pn-repeats") ? "repeats" : undefined);

/**
 * Watches the whole window, because the first half of a double click may put anything under the
 * pointer: another surface's button, a menu, or a cell of the notebook.
 */
function guardClicks() {
  const pointer = { touch: false };
  const unanswered = new WeakMap();
  let first;
  const controlOf = ({ target }) => target.closest?.(".pn-panel :is(button, [data-act])");
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  const stop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  function isSecondHalf({ detail, timeStamp, clientX: x, clientY: y }) {
    if (!first || !detail) return false;
    const soon = pointer.touch ? timeStamp - first.timeStamp < DOUBLE_TAP : detail > 1;
    const { left, right, top, bottom } = first.box;
    // A quick click on the next cell or tile is a click of its own, however the browser counts it.
    const within = left <= x && x <= right && top <= y && y <= bottom;
    return soon && (within || Math.hypot(x - first.x, y - first.y) <= SLIP);
  }

  /** An ipywidgets button names no frame, so it waits until the kernel marks it as answered. */
  function isUnanswered(control) {
    const answers = control.className.match(/pn-answered-\d+/)?.[0];
    if (answers && unanswered.get(control) === answers) return true;
    unanswered.set(control, answers);
    return false;
  }

  listen("pointerdown", (event) => (pointer.touch = event.pointerType === "touch"));
  listen("mousedown", (event) => isSecondHalf(event) && stop(event));
  listen("dblclick", (event) => first && stop(event));
  listen("click", (event) => {
    if (isSecondHalf(event)) {
      stop(event);
      // Such a control takes every press, even if the first has moved it from under the pointer.
      if (first.repeat && first.repeat === repeatName(first.control)) first.control.click();
      return;
    }
    const control = controlOf(event);
    if (event.detail) {
      const { timeStamp, clientX: x, clientY: y } = event;
      const box = control?.getBoundingClientRect();
      first = control && { control, box, x, y, timeStamp, repeat: repeatName(control) };
    }
    if (control && isUnanswered(control)) stop(event);
  });
  listen("keydown", (event) => {
    // A key that is held down would press whatever takes the place of its button.
    const control = event.repeat && ["Enter", " "].includes(event.key) && controlOf(event);
    if (control && !repeatName(control)) stop(event);
  });
  return pointer;
}

/** Returns the function that sends an act to Python, for keys and fields, which always count. */
function listenForClicks(el, model, signal) {
  const pointer = (globalThis.pensionatiPointer ??= guardClicks());
  const act = (what) => model.send({ act: what });
  const asShown = ({ dataset }) => ({ ...dataset, seen: model.get("frame").serial });
  let pointed = "";
  let timer;
  let pressed;
  function point(event) {
    if (event.pointerType === "touch") return; // A finger cannot rest: its first tap previews.
    const target = event.type === "pointerover" && event.target.closest("[data-point]");
    const now = target ? target.dataset.act : "";
    clearTimeout(timer);
    // Only where the pointer comes to rest is worth a picture.
    if (now !== pointed) timer = setTimeout(() => act(`point:${(pointed = now)}`), 70);
  }
  function press(event) {
    const target = event.target.closest("[data-act]");
    pressed = target && asShown(target);
  }
  function click(event) {
    const target = event.target.closest("[data-act]");
    if (!target) return;
    // A frame may arrive while the button is down, and give the same element another meaning.
    const meant = (event.detail && pressed) || asShown(target);
    clearTimeout(timer);
    [pointed, pressed] = ["", undefined];
    if (meant.accept) return upload(model, meant);
    const touch = event.detail > 0 && pointer.touch;
    model.send({ act: meant.act, seen: meant.seen, repeat: meant.repeat, touch });
  }
  el.addEventListener("pointerover", point, { signal });
  el.addEventListener("pointerleave", point, { signal });
  el.addEventListener("pointerdown", press, { signal });
  el.addEventListener("click", click, { signal });
  return act;
}
