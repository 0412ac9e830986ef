// The keys of a table: its timeline, and moves made without a pointer.

const TIMELINE_KEYS = ["ArrowLeft", "ArrowRight", "Home", "End"];
const TABS = ".pn-strip button:not([hidden])";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CHOICES = ".pn-spots, .pn-hand-panel, .pn-offers";

// Where the next part of a move is looked for, the likeliest first.
const NEXT_PART = [
  '.pn-hand-panel [data-act^="player:"]',
  '.pn-hand-panel .pn-main[data-act^="move:"]',
  ".pn-hand .pn-lit",
  '.pn-spot.pn-lit[data-act^="cell:"]',
  ".pn-spot.pn-lit",
];
// A covered hand's button is not here: a second Enter on End the turn must not uncover it.
const FIRST_PART = [
  ".pn-hint",
  ".pn-find",
  ".pn-hand :is(.pn-free, .pn-lit)",
  ".pn-spot.pn-lit",
  ".pn-options button",
];
const OTHER_CHOICE = ['.pn-hand-panel [data-act^="move:"]', ".pn-offers .pn-main"];

const usable = (parent, selector) => [...parent.querySelectorAll(selector)].filter(isUsable);

function firstOf(table, selectors) {
  for (const selector of selectors) {
    const [found] = usable(table, selector);
    if (found) return found;
  }
}

function nextChoice(table) {
  const begun = table.querySelector('.pn-hand-panel [data-act="cancel:"]');
  return firstOf(table, begun ? NEXT_PART : [...FIRST_PART, ...OTHER_CHOICE]);
}

function centreOf(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  return [Math.round(left + width / 2), Math.round(top + height / 2)];
}

/** The nearest of some elements in a direction. One straight ahead counts as nearer. */
function towards(from, others, [dx, dy]) {
  const [x, y] = centreOf(from);
  let [best, least] = [null, Infinity];
  for (const other of others) {
    const [u, v] = centreOf(other);
    const ahead = (u - x) * dx + (v - y) * dy;
    const distance = ahead + 2 * Math.abs((u - x) * dy + (v - y) * dx);
    if (ahead > 4 && distance < least) [best, least] = [other, distance];
  }
  return best;
}

function inTurn(from, all, step) {
  return all.at((all.indexOf(from) + step) % all.length);
}

/** Among the lit places, or with Shift, or where none is lit, from cell to cell. */
function moveOnBoard(spot, way, everyCell) {
  const lit = usable(spot.parentElement, ".pn-lit");
  if (everyCell || !lit.length) return towards(spot, spot.parentElement.children, way);
  if (way[1] || !lit.includes(spot)) return towards(spot, lit, way);
  // Left and right go as a page is read, so that they lead to every lit place.
  const places = new Map(lit.map((one) => [one, centreOf(one)]));
  lit.sort((a, b) => places.get(a)[1] - places.get(b)[1] || places.get(a)[0] - places.get(b)[0]);
  return inTurn(spot, lit, way[0]);
}

/** The board is one stop for Tab: the place that has the focus, or else the first lit one. */
function keepOneTabStop(spots) {
  const stop = spots.contains(document.activeElement)
    ? document.activeElement
    : (spots.querySelector(".pn-lit") ?? spots.querySelector('[data-act^="cell:"]'));
  for (const spot of spots.children) {
    const index = spot === stop ? 0 : -1;
    if (spot.tabIndex !== index) spot.tabIndex = index;
  }
}

/** `board` is the element of the table's board, and `act` sends to Python. */
function listenForKeys(board, act, signal) {
  const table = board.closest(".pn-table");
  if (!table) return;
  let playing = false; // Whether the last choice was made by keyboard, so that the focus leads on.
  let offered = "";
  let pointed = "";

  function go(node) {
    node?.focus({ preventScroll: true });
    // Only the list of answers scrolls: scrollIntoView would move the notebook too.
    const list = node?.closest(".pn-options");
    if (list) list.scrollTop += centreOf(node)[1] - centreOf(list)[1];
  }
  const onOffer = () =>
    usable(table, ".pn-hand-panel button, .pn-offers button, .pn-spot.pn-lit")
      .map((node) => node.dataset.act + node.matches(".pn-picked"))
      .join();

  function lead() {
    if (!playing || !table.contains(document.activeElement) || onOffer() === offered) return;
    offered = onOffer();
    go(nextChoice(table) ?? table);
  }

  function arrow({ key, target, shiftKey }) {
    const [dx, dy] = ARROWS[key];
    if (target.matches(".pn-spot")) return go(moveOnBoard(target, [dx, dy], shiftKey));
    const group = target.matches(TABS) ? TABS : ".pn-hand-panel button, .pn-offers button";
    go(inTurn(target, usable(table, group), dx + dy));
  }

  function escape({ target }) {
    const begun = table.querySelector('.pn-hand-panel :is([data-act="cancel:"], .pn-hints)');
    if (!begun && target.closest(CHOICES)) {
      playing = false;
      go(table);
    }
    act("key:Escape");
  }

  function timeline({ key, target }) {
    playing = false;
    if (target.closest(CHOICES)) go(table);
    act(`key:${key}`);
  }

  function enter() {
    go(nextChoice(table) ?? firstOf(table, [".pn-hand-panel button", '.pn-spot[tabindex="0"]']));
  }

  function pickTile({ key, repeat }) {
    const offered = usable(table, ".pn-options button");
    const ownTiles = !offered.length || table.querySelector(".pn-play .pn-lit");
    const tile = (ownTiles ? usable(table, ".pn-play .pn-hand button") : offered)[key - 1];
    go(tile);
    if (!repeat) tile?.click();
  }

  function handlerOf({ key, target, shiftKey }) {
    if (key in ARROWS && target.closest(`${CHOICES}, ${TABS}`)) return arrow;
    if (key === "Escape") return escape;
    if (TIMELINE_KEYS.includes(key)) return timeline;
    if (key === "Enter" && target === table && !shiftKey) return enter;
    if (/^[1-9]$/.test(key)) return pickTile;
  }

  function keydown(event) {
    if (event.target.closest(`${FIELDS}, pre`)) return;
    const handler = !(event.ctrlKey || event.metaKey || event.altKey) && handlerOf(event);
    if (!handler) return;
    event.preventDefault();
    handler(event);
  }

  function clicked({ detail, target }) {
    if (target.closest(".pn-banner")) return;
    playing = !detail && Boolean(target.closest(CHOICES));
    if (playing) offered = onOffer();
  }

  // The focus shows what the pointer would: where a push or a hint leads.
  function focused({ target }) {
    const now = target.matches("[data-point]:focus-visible") ? target.dataset.act : "";
    if (now !== pointed) act(`point:${(pointed = now)}`);
    if (target !== table && !target.closest(CHOICES)) playing = false;
  }

  const tabbed = ({ key }) => table.classList.toggle("pn-tabbed-to", key === "Tab");

  table.addEventListener("keyup", tabbed, { signal });
  table.addEventListener("pointerdown", tabbed, { signal });
  table.addEventListener("keydown", keydown, { signal });
  table.addEventListener("click", clicked, { signal, capture: true });
  table.addEventListener("focusin", focused, { signal });
  table.addEventListener("pn-drawn", lead, { signal });
}
