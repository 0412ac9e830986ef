// The field that narrows down a long list of answers. Python is not told of it.

function narrowAnswers(el) {
  const sought = el.querySelector(".pn-find")?.value.trim().toLowerCase();
  if (sought === undefined) return;
  for (const option of el.querySelectorAll(".pn-options button")) {
    option.hidden = !`${option.textContent} ${option.title}`.toLowerCase().includes(sought);
  }
}

function listenForFinding(el) {
  el.addEventListener("input", () => narrowAnswers(el));
  el.addEventListener("pn-drawn", () => narrowAnswers(el));
  el.addEventListener("keydown", (event) => {
    if (!event.target.matches(".pn-find") || !["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    const sought = event.target.value.trim().toLowerCase();
    const found = usable(el, ".pn-options button");
    (found.find((one) => one.firstChild.data?.toLowerCase() === sought) ?? found[0])?.focus();
  });
}
