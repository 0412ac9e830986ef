// When a shared game comes round to this device, its tab is marked and a phone buzzes.

const TURN_MARK = "▶ ";

function noticeTurn({ target }) {
  if (!target.closest(".pn-seat-page")) return;
  const mine = Boolean(document.querySelector(".pn-your-turn"));
  if (mine === document.title.startsWith(TURN_MARK)) return;
  document.title = mine ? TURN_MARK + document.title : document.title.slice(TURN_MARK.length);
  if (mine && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

addEventListener("pn-drawn", (globalThis.pensionatiTurn ??= noticeTurn));
