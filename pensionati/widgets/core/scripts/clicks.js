// Reports clicks and pointing, keeps a click whose control moves, and stops half of a double click.

const DOUBLE_TAP = 350; // Milliseconds. Not every browser counts a finger's taps.
const SLIP = 4; // Pixels that a hand may move between the halves of a double click.
const FINGER = 44; // Pixels. However large a control, a tap so far from the last is a new one.

const holds = ({ left, right, top, bottom }, x, y) => left <= x && x <= right && top <= y && y <= bottom;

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
  let first; // The last click that counted, if it was on a control.
  let rescued = false; // Whether the present press has counted already, ahead of its click.
  const controlOf = ({ target }) => target.closest?.(".pn-panel :is(button, [data-act])");
  const listen = (type, listener) => addEventListener(type, listener, { capture: true });
  const stop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  function isSecondHalf({ detail, timeStamp, clientX: x, clientY: y }) {
    if (!first || !detail) return false;
    const soon = pointer.touch ? timeStamp - first.timeStamp < DOUBLE_TAP : detail > 1;
    // A quick click on the next cell or tile is a click of its own, however the browser counts it.
    return soon && Math.hypot(x - first.x, y - first.y) <= (holds(first.box, x, y) ? FINGER : SLIP);
  }

  function placeOf(event) {
    const control = controlOf(event);
    const { timeStamp, clientX: x, clientY: y } = event;
    const box = control?.getBoundingClientRect();
    return control && { control, box, x, y, timeStamp, repeat: repeatName(control) };
  }

  /** Such a control takes every press, even if the first has moved it from under the pointer. */
  function repeatFirst() {
    if (first.repeat && first.repeat === repeatName(first.control)) first.control.click();
  }

  /**
   * An answer that arrives during a press may move its control, or draw it afresh. The browser would
   * then click nothing, or whatever has come under the finger.
   */
  function rescue({ timeStamp, clientX, clientY }) {
    const { press } = pointer;
    if (!press || !holds(press.box, press.x, press.y)) return;
    // A finger that strays scrolls the page, and is never seen to lift.
    if (!pointer.touch && Math.hypot(clientX - press.x, clientY - press.y) > SLIP) return;
    if (press.node.isConnected && holds(press.control.getBoundingClientRect(), press.x, press.y)) return;
    rescued = true;
    if (isSecondHalf({ detail: press.count, timeStamp, clientX, clientY })) return repeatFirst();
    first = { ...press, timeStamp };
    if (press.send) press.send(pointer.touch);
    else press.control.click();
  }

  /** An ipywidgets button names no frame, so it waits until the kernel marks it as answered. */
  function isUnanswered(control) {
    const answers = control.className.match(/pn-answered-\d+/)?.[0];
    if (answers && unanswered.get(control) === answers) return true;
    unanswered.set(control, answers);
    return false;
  }

  listen("pointerdown", (event) => {
    const place = !event.button && placeOf(event);
    pointer.touch = event.pointerType === "touch";
    pointer.press = place && !place.control.disabled && { ...place, node: event.target, count: 1 };
    rescued = false;
  });
  listen("pointerup", rescue);
  listen("mousedown", (event) => {
    if (pointer.press) pointer.press.count = event.detail;
    if (rescued || isSecondHalf(event)) stop(event);
  });
  listen("dblclick", (event) => first && stop(event));
  listen("click", (event) => {
    if (rescued && event.detail) return stop(event);
    if (isSecondHalf(event)) {
      stop(event);
      return repeatFirst();
    }
    const control = controlOf(event);
    if (event.detail) first = placeOf(event);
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
  let pointed = "";
  let timer;
  function point(event) {
    if (event.pointerType === "touch") return; // A finger cannot rest: its first tap previews.
    const target = event.type === "pointerover" && event.target.closest("[data-point]");
    const now = target ? target.dataset.act : "";
    clearTimeout(timer);
    // Only where the pointer comes to rest is worth a picture.
    if (now !== pointed) timer = setTimeout(() => act(`point:${(pointed = now)}`), 70);
  }
  /** What reports a click on a control as it is shown now. */
  function sender(control) {
    const meant = { ...control.dataset, seen: model.get("frame").serial };
    return (touch) => {
      clearTimeout(timer);
      pointed = "";
      if (meant.accept) upload(model, meant);
      else model.send({ act: meant.act, seen: meant.seen, repeat: meant.repeat, touch });
    };
  }
  function press(event) {
    const target = event.target.closest("[data-act]");
    if (target && pointer.press) pointer.press.send = sender(target);
  }
  function click(event) {
    const target = event.target.closest("[data-act]");
    if (!target) return;
    // A frame may arrive while the button is down, and give the same element another meaning.
    const pressed = event.detail && pointer.press && el.contains(pointer.press.control);
    const send = (pressed && pointer.press.send) || sender(target);
    if (event.detail) pointer.press = undefined;
    send(event.detail > 0 && pointer.touch);
  }
  el.addEventListener("pointerover", point, { signal });
  el.addEventListener("pointerleave", point, { signal });
  el.addEventListener("pointerdown", press, { signal });
  el.addEventListener("click", click, { signal });
  return act;
}
