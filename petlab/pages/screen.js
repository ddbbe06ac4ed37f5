// Shows the HTML that Python draws, and sends clicks back. It knows nothing of any game.

// What Python put in a field. Only a change in that, or one more refusal, may overwrite what someone entered.
const drawnAs = (field) => [field.name, field.defaultValue, field.defaultChecked, field.dataset.refusals, field.options && field.innerHTML].join("|");

const keyOf = (node) => node.dataset?.key ?? node.dataset?.figure ?? node.dataset?.region ?? node.id ?? "";

// Siblings are told apart by their keys; those with none by their first class, and better by what they hold.
const kindOf = (element) => `${element.nodeName} ${keyOf(element) || `.${element.classList[0]}`}`;
function likenessOf(element) {
  const held = element.querySelector("[name], [data-figure], [data-region]") ?? element;
  return keyOf(element) ? kindOf(element) : `${kindOf(element)} ${held.getAttribute("name") ?? keyOf(held)}`;
}

// Maps each fresh child to the old child that it stands for. Look-alikes pair off in order.
function pairChildren(old, fresh) {
  const [pairs, free] = [new Map(), new Set(old.children)];
  for (const describe of [likenessOf, kindOf]) {
    const waiting = {};
    for (const mine of free) (waiting[describe(mine)] ??= []).push(mine);
    for (const node of fresh.children) {
      const mine = !pairs.has(node) && waiting[describe(node)]?.shift();
      if (mine) pairs.set(node, mine), free.delete(mine);
    }
  }
  return pairs;
}

// The most of `elements` that already stand in that order. Moving one resets its scrolling and animations.
function inOrderAlready(elements, parent) {
  const places = new Map([...parent.children].map((element, place) => [element, place]));
  const runs = []; // for each length, the run that ends earliest, linked from its end
  for (const element of elements) {
    const length = runs.findLastIndex((run) => places.get(run.element) < places.get(element)) + 1;
    runs[length] = { element, before: runs[length - 1] };
  }
  const staying = new Set();
  for (let run = runs.at(-1); run; run = run.before) staying.add(run.element);
  return staying;
}

// Edits the page in place, so that focus, scrolling and half-typed text outlive a redraw.
function morphChildren(old, fresh) {
  const pairs = pairChildren(old, fresh);
  const staying = inOrderAlready([...fresh.children].flatMap((node) => pairs.get(node) ?? []), old);
  for (const mine of pairs.values()) if (!staying.has(mine)) mine.remove();
  let next = old.firstChild;
  const dropUntil = (kept) => {
    for (let gone; next !== kept; gone.remove()) [gone, next] = [next, next.nextSibling];
  };
  for (const node of [...fresh.childNodes]) {
    const isSpare = next?.nodeName === node.nodeName && keyOf(next) === keyOf(node) && !staying.has(next);
    const mine = pairs.get(node) ?? (isSpare ? next : undefined);
    if (staying.has(mine)) dropUntil(mine);
    if (mine === next) next = next.nextSibling;
    else old.insertBefore(mine ?? node, next);
    if (mine) morph(mine, node);
  }
  dropUntil(null);
}

function morph(mine, node) {
  if (mine.isEqualNode(node)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) return (mine.nodeValue = node.nodeValue);
  const isBeingTyped = mine.matches("[data-live]:focus"); // Python only echoes it, and may lag behind
  const reset = mine.matches("input, select, textarea") && !isBeingTyped && drawnAs(mine) !== drawnAs(node);
  const { value, checked } = node;
  const sticky = (name) => name === "open" && mine.nodeName === "DETAILS";
  for (const { name } of [...mine.attributes]) if (!node.hasAttribute(name) && !sticky(name)) mine.removeAttribute(name);
  for (const { name, value } of node.attributes) if (mine.getAttribute(name) !== value && !sticky(name)) mine.setAttribute(name, value);
  if (!mine.matches("[data-figure], [data-stage]")) morphChildren(mine, node);
  if (reset && mine.type !== "file") Object.assign(mine, { value, checked });
}

// Scripts that follow this one add to it here. Each gets a screen, and may return `before` and `after` for its redraws.
const extensions = [];

const FIGURE_HEIGHT = 380;
const FIGURE_CONFIG = { displaylogo: false, displayModeBar: false };

function runScript(src) {
  return new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })),
  );
}

// JupyterLab has no address for plotly.js, so there the kernel sends it.
async function askKernel(model) {
  const packed = await new Promise((resolve, reject) => {
    model.on("msg:custom", (message, buffers) => message.kind === "plotly" && resolve(buffers[0]));
    model.send({ kind: "need plotly" });
    setTimeout(reject, 30000);
  });
  const script = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  return URL.createObjectURL(new Blob([script], { type: "text/javascript;charset=utf-8" }));
}

async function fetchPlotly(model) {
  await runScript(document.querySelector("meta[name=petlab-plotly]")?.content ?? (await askKernel(model)));
  return window.Plotly;
}

// All figures on a page share one attempt. If it fails, as when its kernel is gone, another figure tries.
async function loadPlotly(model, isWanted) {
  while (isWanted()) {
    const attempt = (window.petlabPlotly ??= fetchPlotly(model));
    try {
      return await attempt;
    } catch {
      if (window.petlabPlotly === attempt) window.petlabPlotly = null;
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
}

// Keeps the figure that `place` names drawn in it, as wide as it is.
function mountFigure(model, place, onPoint) {
  const plot = Object.assign(document.createElement("div"), { className: "petlab-plot" });
  // The light card keeps a figure's own colours readable on a dark theme.
  plot.style.cssText = "width: 100%; contain: inline-size; overflow: hidden; border-radius: 10px; background: #fffdf8";
  place.replaceChildren(plot);
  let Plotly, drawn, removed, finished;

  async function draw() {
    if (removed) return;
    const figure = JSON.stringify(model.get("figures")?.[place.dataset.figure] ?? {});
    const width = plot.clientWidth;
    if (drawn?.figure === figure && drawn.width === width) return;
    const { data, layout = {}, config } = JSON.parse(figure);
    const height = layout.height ?? FIGURE_HEIGHT;
    plot.style.height = data ? `${height}px` : "0";
    // An empty figure, or one in a hidden tab, does not cost the page plotly.js.
    if (width && data && !Plotly) {
      plot.ariaBusy = "true";
      Plotly = await loadPlotly(model, () => !removed);
      return draw();
    }
    drawn = { figure, width };
    if (width && Plotly) {
      finished = Plotly.react(plot, data ?? [], { ...layout, width, height }, { ...FIGURE_CONFIG, ...config });
      plot.removeAllListeners("plotly_click");
      plot.on("plotly_click", report);
      await finished;
    }
    plot.ariaBusy = "false";
  }

  function report({ points: [{ customdata }] }) {
    // A row of a numpy array arrives as a typed array, which JSON would turn into an object.
    if (customdata !== undefined) onPoint(ArrayBuffer.isView(customdata) ? Array.from(customdata) : customdata);
  }

  // plotly reports the point last hovered, and works that out at most every 50 ms, so a quick click would
  // get no point or the wrong one. Forgetting the hover makes the click look for itself.
  plot.addEventListener("pointerdown", ({ target }) => {
    if (target.matches(".nsewdrag")) addEventListener("pointerup", () => removed || Plotly.Fx.unhover(plot), { capture: true, once: true });
  });

  const resizes = new ResizeObserver(() => requestAnimationFrame(draw));
  resizes.observe(plot);
  function remove() {
    removed = true;
    resizes.disconnect();
    finished?.finally(() => Plotly.purge(plot)); // plotly throws if it is purged while it draws
  }
  return { draw, remove };
}

const regionOf = (element) => element.closest("[data-region]");

function regionNames(element) {
  const region = regionOf(element);
  return region ? [...regionNames(region.parentElement), region.dataset.region] : [];
}

// `model` needs only `get`, `on` and `send`. Returns what to call when `el` goes.
export function showScreen(model, el) {
  const style = el.appendChild(document.createElement("style"));
  const art = el.appendChild(document.createElement("style"));
  const root = el.appendChild(Object.assign(document.createElement("div"), { className: "petlab" }));
  let race, raceStart, byKeyboard, lastMove;
  const figures = new Map();
  const extras = extensions.map((extend) => extend(root, send));

  function drawFigures() {
    for (const [place, figure] of figures) if (!root.contains(place)) figure.remove(), figures.delete(place);
    for (const place of root.querySelectorAll("[data-figure]")) {
      if (!figures.has(place)) figures.set(place, mountFigure(model, place, (customdata) => sendPoint(place, customdata)));
      figures.get(place).draw();
    }
  }

  // A designer's own pictures are asked for, each when it first shows.
  const pictures = new Map();
  function askForPictures() {
    for (const { dataset: { picture: code } } of root.querySelectorAll("[data-picture]")) {
      if (pictures.has(code)) continue;
      pictures.set(code, el.insertBefore(document.createElement("style"), root));
      model.send({ kind: "need picture", code });
    }
  }
  model.on("msg:custom", ({ kind, code, style }) => kind === "picture" && pictures.get(code)?.replaceChildren(style));

  function sendPoint(place, customdata) {
    const value = typeof customdata === "string" ? customdata : JSON.stringify(customdata);
    if (place.dataset.point) send(place, { act: place.dataset.point, value, customdata });
  }

  function draw() {
    byKeyboard ||= root.querySelector("[data-move]:focus-visible");
    const fresh = Object.assign(document.createElement("template"), { innerHTML: model.get("html") }).content;
    const [focused, invited] = [document.activeElement, root.querySelector("[data-focus]")];
    for (const extra of extras) extra.before?.();
    morphChildren(root, fresh);
    for (const extra of extras) extra.after?.();
    if (root.contains(focused)) focused.focus({ preventScroll: true }); // it may have been moved
    drawFigures(); // first, as their heights move what is below them
    // An element takes the focus as it gains `data-focus`, as a picker's search field does.
    if (root.querySelector("[data-focus]") !== invited) root.querySelector("[data-focus]")?.focus();
    askForPictures();
    // The card that had the focus has been played, so hand the focus to the next move.
    if (byKeyboard && document.activeElement === document.body) root.querySelector("[data-move]")?.focus({ preventScroll: true });
    const now = root.querySelector("[data-race]")?.dataset.race;
    if (now !== race) [race, raceStart] = [now, performance.now()];
  }

  function send(target, more = {}, buffers = []) {
    const { move, try: tried, about, act, value } = target.dataset;
    const named = [...root.querySelectorAll("[name]")]
      .filter((field) => regionOf(field) === regionOf(target) && (field.type !== "radio" || field.checked));
    model.send({
      act: act ?? (about === undefined ? "move" : "about"),
      value: move ?? tried ?? about ?? value ?? target.value,
      number: Number(target.closest("[data-number]")?.dataset.number ?? -1),
      region: regionNames(target),
      panel: target.closest("[data-panel]")?.dataset.panel ?? "",
      ms: race ? Math.round(performance.now() - raceStart) : null,
      fields: Object.fromEntries(named.map((field) => [field.name, String(field.type === "checkbox" ? field.checked : field.value)])),
      ...more,
    }, undefined, buffers);
  }

  root.addEventListener("pointerdown", () => (byKeyboard = null));
  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-move], [data-try], [data-about], [data-act]");
    if (!target || target.matches("input, select, textarea")) return;
    // A redraw between the halves of a double click must not turn the second into another move.
    const { move } = target.dataset;
    if (!(event.detail > 1 && move && move !== lastMove)) send(target);
    lastMove = move;
  });
  // A menu of words writes into its sentence's field, as if they had been typed.
  root.addEventListener("click", ({ target, pointerType }) => {
    const put = target.closest("[data-put]")?.dataset.put;
    if (put === undefined) return;
    const field = target.closest("[data-sentence]").querySelector("textarea");
    field.value = put;
    if (pointerType !== "touch") field.focus({ preventScroll: true }); // a phone's keyboard would hide the menus
    send(field);
  });
  root.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const button = target.matches("[role=button]") && ["Enter", " "].includes(key) ? target
      : target.matches("input") && key === "Enter" ? target.closest("[data-form]")?.querySelector(".pl-primary")
      : (key === "Escape" || !target.matches("input, select, textarea")) && root.querySelector(`[data-shortcut="${CSS.escape(key)}"]`);
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    button.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
  // A search field tells Python of every letter. Draw it with no value, or a slow answer would overwrite it.
  root.addEventListener("input", ({ target }) => target.type === "search" && target.dataset.act && send(target));
  // A live field is sent at each pause in the typing, so that leaving the page does not lose it.
  let pause;
  root.addEventListener("input", ({ target }) => {
    clearTimeout(pause);
    if (target.matches("[data-live]")) pause = setTimeout(() => target.matches(":focus") && send(target), 300);
  });
  root.addEventListener("change", async ({ target }) => {
    if (!target.dataset.act || target.type === "search") return;
    if (target.type !== "file") return send(target);
    const [limit, refused] = [Number(target.dataset.limit), []];
    for (const file of [...target.files]) {
      if (file.size > limit) refused.push(file.name);
      else send(target, { value: file.name }, [await file.arrayBuffer()]);
    }
    // Files past the limit are only named. They come last, or the next file would wipe out the refusal.
    if (refused.length) send(target, { value: refused.join(", "), too_big: limit });
    target.value = "";
  });

  const obey = ({ download, go, address }, buffers) => {
    if (go) location.assign(go);
    if (address) history.replaceState(null, "", address);
    if (!download) return;
    const link = Object.assign(document.createElement("a"), { download, href: URL.createObjectURL(new Blob(buffers)) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  };
  const dress = () => (style.textContent = model.get("css"));
  const illustrate = () => (art.textContent = model.get("art"));
  const handlers = { "change:html": draw, "change:figures": drawFigures, "change:css": dress, "change:art": illustrate, "msg:custom": obey };
  for (const [name, handler] of Object.entries(handlers)) model.on(name, handler);
  el.dataset.lmSuppressShortcuts = true;
  dress(), illustrate(), draw();
  return () => figures.forEach((figure) => figure.remove());
}
