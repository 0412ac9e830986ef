// The page's connection to its server. When that is lost, the page says so and waits for it.

const { notices, assets, pulse, retry, longest } = JSON.parse(document.getElementById("setup").text);
const main = document.querySelector("main");
const notice = document.getElementById("notice");
const MOST_MISSED = 5; // Pulses. Wi-Fi that fails closes no socket: it only goes quiet.
const [SOON, AFTER_REFUSAL] = [1000 * retry, 4000 * retry];
const TOO_BIG = 1009;

// The socket is opened meanwhile, so that the server makes the widgets while these load.
const loading = import(new URL(assets["manager.js"], location)).then((it) => it.load(assets));
loading.catch(() => comeBack(notices.gone, SOON, true));

/** Covers the page with a sentence. Until the reader has a language, it is given in each. */
function say(words) {
  const { lang } = document.documentElement;
  const others = main.firstChild ? [] : Object.keys(words).filter((other) => other !== lang);
  const lines = [lang, ...others].map((its) =>
    Object.assign(document.createElement("p"), { lang: its, textContent: words[its] }),
  );
  const box = notice.firstChild;
  if (box.querySelector("p").textContent !== words[lang]) {
    box.replaceChildren(box.querySelector("h1"), ...lines);
  }
  notice.hidden = false;
  main.inert = true;
}

/** Widgets do not outlast their connection, so a page that has shown some is loaded afresh. */
function comeBack(words, wait, reload) {
  say(words);
  async function ask() {
    const signal = AbortSignal.timeout(MOST_MISSED * pulse * 1000);
    const answer = await fetch(".", { method: "HEAD", signal }).catch(() => null);
    if (answer?.ok) return reload ? location.reload() : connect();
    comeBack(answer ? notices.no_link : notices.gone, answer ? AFTER_REFUSAL : SOON, reload);
  }
  // A class that was cut off together should not all come back in the same instant.
  setTimeout(ask, wait * (1 + Math.random() / 2));
}

function connect() {
  const socket = new WebSocket(new URL("socket", location).href.replace("http", "ws"));
  let [manager, missed, over] = [null, 0, false];
  // Counted and not timed, since a phone stops the page while its owner picks a file.
  const watchdog = setInterval(() => ++missed >= MOST_MISSED && end(), pulse * 1000);
  let handled = Promise.resolve();

  function end(refusal) {
    if (over) return;
    over = true;
    clearInterval(watchdog);
    socket.close();
    comeBack(refusal ?? notices.gone, refusal ? AFTER_REFUSAL : SOON, Boolean(manager));
  }
  function send(message) {
    const text = JSON.stringify(message);
    if (text.length > longest) end(notices.too_big);
    if (!over) socket.send(text);
  }
  async function handle(message) {
    const Manager = await loading;
    if (over) return;
    manager ??= new Manager(send);
    if (!message.show) return manager.handle(message);
    await manager.show(message.show, main);
    if (!over) [notice.hidden, main.inert] = [true, false];
  }

  socket.onclose = ({ code }) => end(code === TOO_BIG ? notices.too_big : undefined);
  socket.onmessage = ({ data }) => {
    missed = 0;
    const messages = JSON.parse(data);
    if (messages.refusal) return end(messages.refusal);
    for (const message of messages) handled = handled.then(() => handle(message)).catch(reportError);
  };
}

connect();
