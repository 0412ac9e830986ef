// Shows widgets with ipywidgets' and anywidget's own scripts, as they ship them for Jupyter Notebook.

const nothing = () => {};

// anywidget needs this, which iPhones have only from 2024.
AbortSignal.any ??= (signals) => {
  const any = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) any.abort(signal.reason);
    signal.addEventListener("abort", () => any.abort(signal.reason));
  }
  return any.signal;
};

function addToHead(name, attributes) {
  return new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(name), attributes, { onload, onerror }));
  });
}

const sheets = new Map();
function addSheet(href) {
  if (!sheets.has(href)) sheets.set(href, addToHead("link", { rel: "stylesheet", href }));
  return sheets.get(href);
}

/** Runs a script that calls `define` with one dependency, and gives what it exports. */
async function loadModule(src, dependency) {
  let exported;
  globalThis.define = (_, make) => (exported = make(dependency));
  await addToHead("script", { src });
  delete globalThis.define;
  return exported;
}

/** ipywidgets' script adds its styles when a notebook starts it. This is all that it asks of one. */
async function loadIpywidgets(src) {
  const notebook = {
    "base/js/namespace": { notebook: { container: { on: nothing } } },
    "base/js/events": { on: nothing },
    "notebook/js/outputarea": { OutputArea: { prototype: { register_mime_type: nothing } } },
  };
  globalThis.Jupyter = { version: "6.5.0" };
  globalThis.requirejs = Object.assign(nothing.bind(), { config: nothing });
  const ipywidgets = await loadModule(src, { uri: src });
  globalThis.requirejs = (names, then) => then(...names.map((name) => notebook[name]));
  await ipywidgets.load_ipython_extension();
  return ipywidgets;
}

function decode(text) {
  return new DataView(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer);
}

function encode(part) {
  const bytes = ArrayBuffer.isView(part)
    ? new Uint8Array(part.buffer, part.byteOffset, part.byteLength)
    : new Uint8Array(part);
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  }
  return btoa(text);
}

let classes;

/** What ipywidgets calls a widget manager. A widget's parts always arrive before it does. */
class Manager {
  #send;
  #widgets = new Map();
  #unanswered = [];

  constructor(send) {
    this.#send = send;
  }

  handle({ open, to, close, done, ...message }) {
    const buffers = message.buffers?.map(decode);
    if (open) return this.#open(open, message, buffers);
    if (done) return this.#unanswered.shift()?.({ content: { execution_state: "idle" } });
    const widget = this.#widgets.get(to ?? close);
    if (to) return widget?.heard({ content: { data: message.data }, buffers });
    this.#widgets.delete(close);
    return widget?.closed();
  }

  async show(id, parent) {
    const { luminoWidget } = await this.create_view(await this.get_model(id));
    luminoWidget.constructor.attach(luminoWidget, parent);
  }

  async #open(id, { state, paths }, buffers) {
    classes.put_buffers(state, paths, buffers);
    if (state._esm) {
      // Loaded first, since anywidget gives up on a script that takes two seconds.
      const script = new URL(state._esm, location).href;
      await Promise.all([import(script), state._css && addSheet(state._css)]);
      Object.assign(state, { _esm: script, _css: "" });
    }
    const widget = {};
    const comm = {
      comm_id: id,
      on_msg: (listener) => (widget.heard = listener),
      on_close: (listener) => (widget.closed = listener),
      close: nothing,
      send: (data, callbacks, _, parts) => {
        this.#unanswered.push(callbacks?.iopub?.status);
        this.#send({ to: id, data, buffers: parts?.map(encode) });
      },
    };
    const Model = classes[state._model_name];
    const attributes = await Model._deserialize_state(state, this);
    widget.model = new Model(attributes, { widget_manager: this, model_id: id, comm });
    this.#widgets.set(id, widget);
  }

  async get_model(id) {
    return this.#widgets.get(id).model;
  }

  async create_view(model, options = {}) {
    const view = new classes[model.get("_view_name")]({ model, options });
    view.listenTo(model, "destroy", view.remove);
    await view.render();
    return view;
  }

  callbacks() {
    return {};
  }
}

export async function load(assets) {
  const ipywidgets = await loadIpywidgets(assets["ipywidgets.js"]);
  const anywidget = await loadModule(assets["anywidget.js"], ipywidgets);
  await addSheet(assets["page.css"]);
  classes = { ...ipywidgets, ...anywidget };
  return Manager;
}
