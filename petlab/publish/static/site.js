
// Shows the page that the address names, with Python in a worker. It follows screen.js in one module.
{
  const PATIENCE = 400; // milliseconds after which a click that is still unanswered says so
  const { body } = document;
  const [main, loading, busy, trouble, dialog] = ["main", "#loading", "#busy", "#trouble", "body > dialog"].map((name) => document.querySelector(name));
  const plotly = document.querySelector("meta[name=petlab-plotly]");
  plotly.content = new URL(plotly.content, location).href; // the address is about to change
  const keeper = offlineKeeper(document.querySelector("body > footer"));
  document.addEventListener("load", ({ target }) => target.src === plotly.content && keeper.used(target.src), true);

  const worker = new Worker(ROOT + SITE.worker, { type: "module" });
  const drawing = { html: main.querySelector(".petlab")?.innerHTML, css: main.querySelector("style")?.textContent };
  const listeners = [];
  const emit = (name, ...details) => listeners.forEach(([heard, listener]) => heard === name && listener(...details));
  let visit = 0; // counts the pages that were opened, so that nothing meant for one reaches the next
  let shown, waiting;

  function send(message, _, buffers = []) {
    worker.postMessage({ visit, text: JSON.stringify(message), file: buffers[0] });
    waiting ??= setTimeout(() => body.dataset.ready && (busy.textContent ||= "Thinking…"), PATIENCE);
  }

  function draw(parts) {
    Object.assign(drawing, parts);
    for (const name of Object.keys(parts)) emit(`change:${name}`);
  }

  // Pages

  function pageAt({ origin, pathname }) {
    const file = `${origin + pathname}`.replace(ROOT, "") || "index";
    return SITE.pages[file] ?? SITE.pages[`${file}.html`]; // some hosts drop the ending
  }

  function open() {
    const [page, title] = pageAt(location);
    [shown, document.title] = [location.href, title];
    delete body.dataset.ready;
    if (visit++) draw({ html: "" }), delete body.dataset.home;
    body.dataset.page = page;
    send({ open: page, query: location.search, fragment: location.hash });
  }

  // Python takes seconds to start, so it stays while the pages change.
  function go(address) {
    if (!pageAt(address)) return location.assign(address);
    history.pushState(null, "", address);
    open();
  }

  const isAnchor = ({ href, hash }) => !hash.startsWith("#open=") && href.split("#")[0] === shown.split("#")[0];
  addEventListener("popstate", () => isAnchor(location) || open());
  addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([target], [download])");
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || event.defaultPrevented);
    if (link && isPlain && pageAt(link) && !(link.hash && isAnchor(link))) event.preventDefault(), go(new URL(link.href));
  });

  // What Python says

  function offerLink({ link, words }) {
    const [field, copy] = [dialog.querySelector("input"), dialog.querySelector("button")];
    [field.value, dialog.querySelector("p").textContent, copy.textContent] = [new URL(link, location).href, words, "Copy the link"];
    // Unlike the clipboard's newer interface, this works on plain http and in a frame.
    copy.onclick = () => (field.select(), document.execCommand("copy") && (copy.textContent = "Copied"));
    dialog.showModal();
  }

  function obey(message, buffers) {
    if (message.drawn) {
      draw(message.drawn);
      if (body.dataset.ready) return;
      body.toggleAttribute("data-home", body.dataset.page === "home");
      body.dataset.ready = "true";
      // A page opens at its top, though a table in it would come into view. The first home page is being read.
      if (visit > 1 || body.dataset.page !== "home") scrollTo(0, 0);
      if (visit > 1 && !main.contains(document.activeElement)) main.focus({ preventScroll: true });
      keeper.start();
    } else if (message.link) offerLink(message);
    else if (message.go) go(new URL(message.go, location));
    else emit("msg:custom", message, buffers);
    if (message.address) shown = location.href;
  }

  function complain(words) {
    trouble.firstChild.textContent = words;
    trouble.hidden = !words;
  }

  trouble.querySelector("button").onclick = () => location.reload();
  worker.onerror = () => ((loading.hidden = true), complain("The games could not start. This needs a browser from 2023 or later, and the network for a first visit."));
  worker.onmessage = ({ data }) => {
    if (data.broken) return (loading.hidden = true), complain(data.broken);
    if (data.fetched) return keeper.used(data.fetched);
    if (data.fetching) return (busy.textContent = "Fetching what this needs…");
    if ("progress" in data) {
      const bar = loading.querySelector("progress");
      return data.progress < 1 ? (bar.value = data.progress) : bar.removeAttribute("value");
    }
    if (data.isIdle) (waiting = void clearTimeout(waiting)), (busy.textContent = "");
    complain(data.isKept ? "" : "This browser is not keeping your work: its storage is full or switched off. Download what you want to keep.");
    if (data.visit === visit) for (const [message, buffers] of data.messages) obey(message, buffers);
  };

  main.replaceChildren();
  showScreen({ get: (name) => drawing[name] ?? "", on: (...heard) => listeners.push(heard), send }, main);
  open();
}
