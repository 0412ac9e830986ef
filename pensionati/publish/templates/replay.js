"use strict";
const byId = (id) => document.getElementById(id);
const replay = JSON.parse(byId("replay").textContent);
const { steps, extent } = replay;
const [left, top_, width, height] = extent;
const board = byId("board");
const addresses = replay.pictures.map((svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`);
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const PACE = 1400;

const pieces = new Map();
let at = 0;
let timer = null;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const image = (picture, className = "") => make("img", { src: addresses[picture], alt: "", className });

function place(x, y, scale) {
  return {
    left: `${(100 * (x - scale / 2 - left)) / width}%`,
    top: `${(100 * (y - scale / 2 - top_)) / height}%`,
    width: `${(100 * scale) / width}%`,
  };
}

// A piece is put in its place at once and only seems to travel, so a quick click never waits.
function placePieces(step, ways, sliding) {
  const gone = new Set(pieces.keys());
  for (const [key, picture, x, y, scale] of step.pieces) {
    const known = gone.delete(key);
    const pawn = typeof key === "string";
    if (!known) pieces.set(key, { element: board.appendChild(image(picture, pawn ? "pawn" : "tile")) });
    const piece = pieces.get(key);
    const [from, to] = [piece.place, place(x, y, scale)];
    if (pawn) board.append(piece.element);
    piece.element.dataset.piece = key;
    piece.element.getAnimations().forEach((animation) => animation.cancel());
    Object.assign(piece.element.style, (piece.place = to));
    if (sliding && !known) {
      piece.element.animate({ opacity: [0, 1] }, 400);
    } else if (sliding && (from.left !== to.left || from.top !== to.top)) {
      const between = (ways[key] ?? []).slice(1, -1).map(([x, y]) => place(x, y, scale));
      const duration = Math.min(900, 350 + 110 * between.length);
      piece.element.animate([from, ...between, to], { duration, easing: "ease-in-out" });
    }
  }
  for (const key of gone) {
    pieces.get(key).element.remove();
    pieces.delete(key);
  }
}

const tiles = (pictures) => make("div", { className: "hand" }, ...pictures.map((tile) => image(tile)));
const keyLines = (lines) => lines.map(([picture, label]) => make("li", {}, image(picture), label));
const sheets = (pictures, className) => pictures.filter((it) => it !== null).map((it) => image(it, `sheet ${className}`));

// What house rules keep: lines such as a player's cash, and piles of tiles.
function keptRow({ details, piles }) {
  const parts = piles.map(([title, held]) => make("div", { className: "pile" }, title, tiles(held)));
  if (details.length) parts.push(make("span", {}, details.join(" · ")));
  return parts.length ? [make("div", { className: "kept" }, ...parts)] : [];
}

function seat({ name, paint, pawn, money, notes, hand, lit, kept }) {
  const row = make(
    "div",
    { className: lit ? "seat lit" : "seat" },
    image(pawn),
    make("b", { textContent: `${name}\n${money}` }, make("small", { textContent: notes })),
    tiles(hand),
    ...keptRow(kept),
  );
  row.style.setProperty("--paint", paint);
  return row;
}

function show(wanted) {
  const from = at;
  at = Math.max(0, Math.min(steps.length - 1, wanted));
  const step = steps[at];
  const backwards = Object.entries(steps[from].ways).map(([key, way]) => [key, [...way].reverse()]);
  const ways = at > from ? step.ways : Object.fromEntries(backwards);
  placePieces(step, ways, Math.abs(at - from) === 1 && !calm.matches);

  const trailing = byId("trails").checked;
  const trails = trailing ? steps.slice(0, at + 1).map((earlier) => earlier.trail) : [];
  byId("marks").replaceChildren(...sheets([step.under, ...new Set(trails), step.marks], "marks"), ...sheets([step.over], "signs"));
  byId("key").replaceChildren(...keyLines(step.key));
  byId("shared").replaceChildren(...keptRow(step.shared));
  byId("legend").hidden = !trailing;

  for (const part of ["headline", "question", "facts", "story"]) byId(part).textContent = step[part];
  board.setAttribute("aria-label", step.story);
  byId("seats").replaceChildren(...step.seats.map(seat));
  byId("count").textContent = `${replay.first + at} / ${replay.first + steps.length - 1}`;
  byId("timeline").value = at;
  replay.remarks.forEach(([step], n) => byId("remarks").children[n].setAttribute("aria-current", step === at));
  // Not `disabled`: a button that has the focus would then swallow the arrow keys.
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", at === 0);
  for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", at === steps.length - 1);
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(playOn, PACE) : null;
  byId("play").textContent = byId("play").dataset[playing ? "pause" : "play"];
}

function playOn() {
  show(at + 1);
  if (at === steps.length - 1) setPlaying(false);
}

function go(wanted) {
  setPlaying(false);
  show(wanted);
}

const actions = {
  first: () => go(0),
  back: () => go(at - 1),
  forward: () => go(at + 1),
  last: () => go(steps.length - 1),
  play() {
    setPlaying(timer === null);
    if (timer === null) return;
    if (at === steps.length - 1) show(0);
    else playOn();
  },
};
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", " ": "play" };

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("timeline").max = steps.length - 1;
byId("timeline").addEventListener("input", (event) => go(Number(event.target.value)));
byId("trails").addEventListener("change", () => show(at));
document.addEventListener("keydown", (event) => {
  const pressing = event.key === " " && event.target.matches("button, [type=checkbox]");
  if (!KEYS[event.key] || pressing || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[KEYS[event.key]]();
});

document.body.style.setProperty("--shape", width / height);
board.append(image(replay.town, "sheet"), make("div", { id: "marks" }));
byId("legend").append(...keyLines(replay.legend));
for (const [step, words] of replay.remarks) {
  byId("remarks").append(make("button", { onclick: () => go(step) }, words));
  byId("remarked").append(make("option", { value: step }));
}
show(0);
