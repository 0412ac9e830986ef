// Reports clicks and pointing.

/** Returns the function that sends an act to Python, for keys and fields to use too. */
function listenForClicks(el, model, signal) {
  const act = (what) => model.send({ act: what });
  let pointed = "";
  let timer;
  function point(event) {
    const target = event.type === "pointerover" && event.target.closest("[data-point]");
    const now = target ? target.dataset.act : "";
    clearTimeout(timer);
    // Only where the pointer comes to rest is worth a picture.
    if (now !== pointed) timer = setTimeout(() => act(`point:${(pointed = now)}`), 70);
  }
  el.addEventListener("pointerover", point);
  el.addEventListener("pointerleave", point);
  el.addEventListener("click", (event) => {
    const target = event.target.closest("[data-act]");
    if (!target) return;
    clearTimeout(timer);
    pointed = "";
    if (target.dataset.accept) upload(model, target.dataset);
    else act(target.dataset.act);
  });
  return act;
}
