
// Stands in for the kernel in a file that offline.py wrote. It follows screen.js in one module.
{
  const bytesOf = (id) => Uint8Array.from(atob(document.getElementById(id).textContent), (letter) => letter.charCodeAt(0));
  const unpacked = new Blob([bytesOf("screens")]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { cut, pieces, screens, figures, figureOf } = await new Response(unpacked).json();
  const main = document.querySelector("main");
  const listeners = [];
  const emit = (name, ...details) => listeners.forEach(([heard, listener]) => heard === name && listener(...details));
  const drawingAt = (number) => ({ html: screens[number].map((piece) => pieces[piece]).join(cut), figures: JSON.parse(figures[figureOf[number]]) });
  const asked = location.hash.slice(1);
  let drawing = drawingAt(/^\d+$/.test(asked) && asked in screens ? asked : main.dataset.first);

  function send({ kind, act, value }) {
    if (kind === "need plotly") emit("msg:custom", { kind: "plotly" }, [bytesOf("plotly")]);
    if (act !== "go" || !(value in screens)) return;
    drawing = drawingAt(value);
    emit("change:html");
    history.replaceState(null, "", `#${value}`);
  }

  main.replaceChildren();
  showScreen({ get: (name) => drawing[name] ?? "", on: (...heard) => listeners.push(heard), send }, main);
  // Here the page is all there is, so its keys work before anything in it has the focus.
  addEventListener("keydown", (event) => {
    const button = event.target === document.body && !event.altKey && main.querySelector(`[data-shortcut="${CSS.escape(event.key)}"]`);
    if (button) event.preventDefault(), button.click();
  });
}
