const DEFAULT_HEIGHT = 380;
const CONFIG = { displaylogo: false, displayModeBar: false };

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

// All plots on a page share one attempt. If it fails, as when its kernel is gone, another plot tries.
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

function render({ model, el }) {
  const plot = el.appendChild(document.createElement("div"));
  plot.className = "petlab-plot";
  // The light card keeps a figure's own colours readable on a dark theme.
  plot.style.cssText = "width: 100%; contain: inline-size; overflow: hidden; border-radius: 10px; background: #fffdf8";
  let Plotly, drawnWidth, removed;

  function report({ points: [{ customdata }] }) {
    if (customdata !== undefined) model.send({ kind: "click", customdata: plain(customdata) });
  }

  async function draw() {
    if (removed) return;
    const { data, layout = {}, config } = structuredClone(model.get("figure"));
    const height = layout.height ?? DEFAULT_HEIGHT;
    plot.style.height = data ? `${height}px` : "0";
    drawnWidth = plot.clientWidth;
    // An empty plot, or one in a hidden tab, does not cost the page plotly.js.
    if (drawnWidth && (data || Plotly)) {
      if (!Plotly) {
        plot.ariaBusy = "true";
        Plotly = await loadPlotly(model, () => !removed);
        return draw();
      }
      await Plotly.react(plot, data ?? [], { ...layout, width: drawnWidth, height }, { ...CONFIG, ...config });
      plot.removeAllListeners?.("plotly_click");
      plot.on?.("plotly_click", report);
    }
    plot.ariaBusy = "false";
  }

  const resizes = new ResizeObserver(() => plot.clientWidth !== drawnWidth && requestAnimationFrame(draw));
  resizes.observe(plot);
  model.on("change:figure", draw);
  draw();
  return () => {
    removed = true;
    resizes.disconnect();
    Plotly?.purge(plot);
  };
}

// A row of a numpy array arrives as a typed array, which JSON would turn into an object.
const plain = (value) => (ArrayBuffer.isView(value) ? Array.from(value) : value);

export default { render };
