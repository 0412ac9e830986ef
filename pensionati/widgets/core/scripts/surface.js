// Places pictures that Python drew. It knows no rule.

const pictures = (globalThis.pensionatiPictures ??= new Map());
const STATEFUL = /^(INPUT|SELECT|TEXTAREA|OUTPUT)$/; // What they show is not in their markup.
const CHUNK = 4e6; // Jupyter drops the connection on a message of 10 MB.

const source = (svg) => `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;

function keep(fresh) {
  for (const [key, text] of Object.entries(fresh ?? {})) {
    const type = key.startsWith("page:") ? "text/html" : "image/svg+xml";
    if (!pictures.has(key)) pictures.set(key, URL.createObjectURL(new Blob([text], { type })));
  }
}

function add(parent, name, className) {
  const child = parent.appendChild(document.createElement(name));
  child.className = className;
  if (name === "img") Object.assign(child, { alt: "", draggable: false });
  return child;
}

function showPictures(el) {
  const missing = new Set();
  for (const img of el.querySelectorAll("[data-picture]")) {
    const url = pictures.get(img.dataset.picture);
    if (!url) {
      missing.add(img.dataset.picture);
      img.removeAttribute("src"); // The last picture may be another player's tile.
    } else if (img.src !== url) img.src = url;
  }
  return [...missing];
}

const reported = new WeakSet(); // Fields whose value Python has been sent, and may have refused.
const isBeingEdited = (node) => node === document.activeElement && !reported.has(node);

// Making every picture of a hand afresh would hold up the board, so only what differs is changed.
function patch(parent, wanted) {
  const [old, fresh] = [[...parent.childNodes], [...wanted.childNodes]];
  old.slice(fresh.length).forEach((node) => node.remove());
  fresh.forEach((node, at) => {
    const kept = old[at];
    if (isBeingEdited(kept) && kept.isEqualNode(node)) return;
    if (!kept) parent.append(node);
    else if (kept.nodeName !== node.nodeName || STATEFUL.test(node.nodeName)) kept.replaceWith(node);
    else if (node.nodeType === Node.TEXT_NODE) {
      if (kept.data !== node.data) kept.data = node.data;
    } else {
      for (const name of kept.getAttributeNames()) {
        if (name !== "src" && !node.hasAttribute(name)) kept.removeAttribute(name);
      }
      for (const { name, value } of node.attributes) {
        if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
      }
      patch(kept, node);
    }
  });
}

/** A control after a redraw, which may have put another in its element. `was` is its old data. */
function sameControl(el, node, was) {
  const all = usable(el, "[data-act], [data-set]");
  const having = (key) => was[key] && all.find(({ dataset }) => dataset[key] === was[key]);
  // A switch's act holds the value that it would set, and so changes with every press.
  const name = was.act?.includes("=") && was.act.slice(0, was.act.indexOf("=") + 1);
  const alike = name ? all.filter(({ dataset }) => dataset.act?.startsWith(name)) : [];
  return having("set") || having("repeat") || having("act") || (alike.includes(node) ? node : alike[0]);
}

function html(el) {
  const wanted = document.createElement("template");
  return (frame) => {
    const focused = el.contains(document.activeElement) ? document.activeElement : null;
    const was = { ...focused?.dataset };
    wanted.innerHTML = frame.html ?? "";
    const waiting = el.querySelector("[data-takes-focus]");
    patch(el, wanted.content);
    if (!waiting) el.querySelector("[data-takes-focus]")?.focus({ preventScroll: true });
    if (was.act ?? was.set) {
      const again = sameControl(el, focused, was);
      if (again) again.focus({ preventScroll: true });
      else focusPanel(el);
    }
    // Only the list scrolls to the present: scrollIntoView would move the notebook too.
    const now = el.querySelector(".pn-now");
    const list = now?.closest(".pn-scroll");
    if (list) list.scrollTop = now.offsetTop - list.clientHeight / 2;
  };
}

function stack(parent, svgs, before) {
  svgs.forEach((svg, at) => {
    const img = parent.children[at] ?? add(parent, "img", "pn-overlay");
    if (svg !== before?.[at]) img.src = source(svg);
  });
  while (parent.children.length > svgs.length) parent.lastChild.remove();
}

function board(el, model) {
  const root = add(el, "div", "pn-board");
  const town = add(root, "img", "pn-town");
  const [layer, overlays, labels, spots] = ["pieces", "overlays", "labels", "spots"].map((name) =>
    add(root, "div", `pn-${name}`),
  );
  const tip = add(root, "div", "pn-tip");
  const pieces = new Map();
  const slides = []; // Asking a piece for its animations would have the browser restyle the page.
  let shown = {};

  function place(node, x, y, size) {
    const [left, top, width, height] = shown.extent;
    node.style.left = `${((x - size / 2 - left) / width) * 100}%`;
    node.style.top = `${((y - size / 2 - top) / height) * 100}%`;
    node.style.width = `${(size / width) * 100}%`;
    node.style.height = `${(size / height) * 100}%`;
  }

  function slide(node, way, x, y, size) {
    if (!way?.length || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const at = ([u, v]) => ({
      transform: `translate(${((u - x) / size) * 100}%, ${((v - y) / size) * 100}%)`,
    });
    const duration = Math.min(130 + 90 * way.length, 600);
    slides.push(node.animate([...way, [x, y]].map(at), { duration, easing: "ease-out" }));
  }

  function showTip() {
    const spot = spots.querySelector(":focus-visible") ?? root.querySelector("[data-act]:hover");
    tip.textContent = shown.tips[spot?.dataset.act] ?? "";
    // The tip keeps to the other half of the board, so that it never hides what it is about.
    if (tip.textContent) tip.classList.toggle("pn-low", spot.offsetTop < root.clientHeight / 2);
  }
  root.addEventListener("pointerover", showTip);
  root.addEventListener("focusout", showTip);
  root.addEventListener("focusin", () => {
    keepOneTabStop(spots);
    showTip();
  });
  root.addEventListener("pointerleave", () => (tip.textContent = ""));

  return (frame) => {
    const before = shown;
    shown = frame;
    root.style.setProperty("--pn-shape", frame.extent[2] / frame.extent[3]);
    town.dataset.picture = frame.town;
    if (frame.town !== before.town) {
      const focused = spots.contains(document.activeElement) && document.activeElement.dataset.act;
      spots.replaceChildren();
      for (const [act, x, y] of model.get("spots")) {
        const spot = add(spots, "button", "pn-spot");
        spot.dataset.act = act;
        place(spot, x, y, 1);
        if (act === focused) spot.focus({ preventScroll: true });
      }
    }
    const names = new Set(frame.pieces.map(([name]) => name));
    for (const spot of spots.children) {
      const lit = names.has(`lit:${spot.dataset.act}`);
      const name = frame.names[spot.dataset.act] ?? spot.dataset.act.split(":")[1];
      if (spot.getAttribute("aria-label") !== name) spot.setAttribute("aria-label", name);
      spot.classList.toggle("pn-lit", lit);
      spot.toggleAttribute("data-point", frame.pointable.includes(spot.dataset.act));
    }
    keepOneTabStop(spots);
    for (const [name, node] of pieces) {
      if (!names.has(name)) {
        node.remove();
        pieces.delete(name);
      }
    }
    const moved = before.town && frame.moment !== before.moment;
    if (moved) slides.splice(0).forEach((animation) => animation.cancel());
    frame.pieces.forEach(([name, key, x, y, size, kind, act], order) => {
      if (!pieces.has(name)) pieces.set(name, add(layer, "img", ""));
      const node = pieces.get(name);
      node.className = `pn-piece pn-is-${kind}`;
      node.style.setProperty("--pn-order", kind === "pawn" ? order % 1000 : 0);
      Object.assign(node.dataset, { name, picture: key });
      if (act) node.dataset.act = act;
      else delete node.dataset.act;
      place(node, x, y, size);
      if (moved) slide(node, frame.slides[name], x, y, size);
    });
    stack(overlays, frame.overlays, before.overlays);
    stack(labels, frame.labels, before.labels);
    showTip();
  };
}

function download({ name, type }, data) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function upload(model, { accept, limit }) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.onchange = async () => {
    const [file] = input.files;
    // A file past the limit is only announced, so that Python can refuse it at once.
    const bytes = file.size > Number(limit) ? new ArrayBuffer(0) : await file.arrayBuffer();
    for (let at = 0; at === 0 || at < bytes.byteLength; at += CHUNK) {
      const part = { upload: file.name, size: file.size, at };
      model.send(part, undefined, [bytes.slice(at, at + CHUNK)]);
    }
  };
  input.click();
}

function initialize({ model }) {
  model.on("change:frame", () => keep(model.get("frame").pictures));
  model.on("msg:custom", (message, buffers) => {
    keep(message.pictures);
    if (message.download) download(message.download, buffers[0]);
  });
}

function render({ model, el }) {
  const isBoard = model.get("spots") !== undefined;
  const draw = isBoard ? board(el, model) : html(el);
  const stop = new AbortController();
  const act = listenForClicks(el, model, stop.signal);
  el.classList.add(isBoard ? "pn-board-slot" : "pn-sheet");

  function update() {
    const frame = model.get("frame");
    if (!frame.pictures) return [];
    keep(frame.pictures);
    draw(frame);
    el.dataset.frames = Number(el.dataset.frames ?? 0) + 1;
    el.dispatchEvent(new Event("pn-drawn", { bubbles: true }));
    return showPictures(el);
  }
  model.on("change:frame", () => {
    const need = update();
    if (need.length) model.send({ need });
  });
  model.on("msg:custom", (message) => {
    keep(message.pictures);
    showPictures(el);
  });
  model.send({ need: update() });

  // A field reports when it is left and a slider when it is let go, so a drag is one change.
  el.addEventListener("change", ({ target }) => {
    reported.add(target);
    if (target.dataset.set) act(`${target.dataset.set}=${target.value}`);
  });
  el.addEventListener("keydown", ({ key, target }) => {
    // In a notebook, Enter alone does not commit what was typed in a field. Leaving it does.
    if (key !== "Enter" || !target.matches("input[data-set]")) return;
    target.blur();
    target.focus({ preventScroll: true });
  });
  el.addEventListener("input", ({ target }) => {
    if (target.type === "range") target.nextElementSibling.value = target.value;
  });

  if (!isBoard) listenForFinding(el);
  if (model.get("remembers")) keepRecords(el, model, stop.signal);
  if (isBoard) whenInPanel(el, stop.signal, () => listenForKeys(el, act, stop.signal));
  if (model.get("notices")) whenInPanel(el, stop.signal, () => hostPanel(el, model, stop.signal));
  return () => stop.abort();
}

export default { initialize, render };
