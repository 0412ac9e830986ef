// Puts a button's `data-copy` on the clipboard. A browser allows that only during the click itself.

function copyBySelecting(text, button) {
  const field = Object.assign(document.createElement("textarea"), { value: text });
  field.style.cssText = "position: fixed; opacity: 0";
  document.body.append(field);
  field.select();
  document.execCommand("copy");
  field.remove();
  button.focus({ preventScroll: true });
}

function copyOnClick({ target }) {
  const button = target.closest?.(".pn-panel [data-copy]");
  if (!button) return;
  const text = button.dataset.copy;
  // A page that is served over plain HTTP from another machine has no `navigator.clipboard`.
  if (!navigator.clipboard) copyBySelecting(text, button);
  else navigator.clipboard.writeText(text).catch(() => copyBySelecting(text, button));
}

addEventListener("click", (globalThis.pensionatiCopy ??= copyOnClick));
