// Keeps the learners' records in the browser. It reads none of them: Python checks them all.

const SHELF = "pensionati.school.";
const STORED = "pn-stored"; // As "storage", for another school in the same page.

function keepRecords(el, model, signal) {
  const { learners, characters } = model.get("remembers");
  const known = new Map(); // Each record as Python last had it.
  let missed = false; // Whether something changed while the learner was in another window.

  function tell(first) {
    const stored = {};
    for (let number = 1; number <= learners; number++) {
      const text = localStorage.getItem(SHELF + number);
      // One that is too long is sent only far enough to be refused.
      if (known.get(number) !== text) stored[number] = text && text.slice(0, characters + 1);
      known.set(number, text);
    }
    const attended = first || document.hasFocus();
    if (!Object.keys(stored).length && !(missed && attended)) return;
    missed = !attended;
    // A tab keeps its own learner through a reload, and a new tab takes the latest.
    const last = sessionStorage.getItem(`${SHELF}last`) ?? localStorage.getItem(`${SHELF}last`);
    if (first) sessionStorage.setItem(`${SHELF}last`, last ?? 1);
    // The first lesson must not flash up before the place where the learner left off.
    if (first && Object.values(stored).some(Boolean)) el.classList.add("pn-recalling");
    model.send({ stored, last, attended });
  }

  function write({ store, text, last, recalled }) {
    if (recalled) el.classList.remove("pn-recalling");
    if (last) [sessionStorage, localStorage].forEach((it) => it.setItem(`${SHELF}last`, last));
    if (!store) return;
    if (text === null) localStorage.removeItem(SHELF + store);
    else localStorage.setItem(SHELF + store, text);
    known.set(store, text);
    dispatchEvent(new Event(STORED));
  }

  /** Storage throws when it is full, or when the browser's settings forbid it. */
  function guarded(work, argument) {
    try {
      if (!signal.aborted) work(argument);
    } catch {
      model.send({ unkept: true });
    }
  }

  for (const type of ["storage", "focus", "pageshow", STORED]) {
    // Later, so that every view of one school has noted its own record by then.
    addEventListener(type, () => setTimeout(guarded, 0, tell, false), { signal });
  }
  model.on("msg:custom", (message) => guarded(write, message));
  guarded(tell, true);
}
