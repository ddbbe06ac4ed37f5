// Lift the loading state once the outputs are drawn, and say so when the kernel is lost.
function petlabWatch(alive) {
  const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const banner = document.getElementById("petlab-lost");
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const isDrawn = (output) => !output.querySelector(":scope > script, .petlab-screen:empty") && output.textContent !== "Loading widget...";
  const outputs = [...document.querySelectorAll(".petlab-output")];

  async function reveal() {
    while (alive && !outputs.every(isDrawn)) await pause(30);
    // On a starved machine Voila can lose a widget's model. A fresh kernel mends that, so try one.
    const failed = outputs.some((output) => output.textContent.startsWith("Error displaying widget"));
    const retry = failed && !sessionStorage.petlabRetried;
    sessionStorage.petlabRetried = retry ? "yes" : "";
    if (retry) return location.reload();
    document.getElementById("petlab-loading").remove();
    document.body.dataset.ready = "true";
  }

  async function watchKernel() {
    for (let misses = 0; alive; banner.hidden = alive && misses < 2) {
      await pause(3000);
      try {
        const reply = await fetch(`${baseUrl}api/kernels/${kernelId}`, { signal: AbortSignal.timeout(15000) });
        alive = ![403, 404].includes(reply.status);
        const { connections } = await reply.json();
        misses = connections || !outputs.length || !document.body.dataset.ready ? 0 : misses + 1;
      } catch {
        misses += 1;
      }
    }
    // A table is kept in the store, so a phone that wakes, or a restarted server, can simply go on.
    if (!document.querySelector("[data-resumes]")) return;
    while (document.hidden) await pause(300);
    location.reload();
  }

  banner.querySelector("button").onclick = () => location.reload();
  // Voila ends the kernel on "beforeunload", which phones do not send.
  addEventListener("pagehide", () => {
    const form = new URLSearchParams({ _xsrf: document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] });
    navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
  });
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  reveal();
  watchKernel();
}
