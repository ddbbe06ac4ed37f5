
// Runs Python, away from the page's own thread, so that nothing it does can freeze the page. It follows storage.js.

const ROOT = new URL("..", import.meta.url).href;
let arrived = 0;

async function download(name, type = "") {
  const response = await fetch(ROOT + name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  const transform = (chunk, stream) => (postMessage({ progress: (arrived += chunk.length) / SITE.bytes }), stream.enqueue(chunk));
  const body = response.body.pipeThrough(new TransformStream({ transform })).pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}

// An import cannot wait for a promise, so this blocks, as a worker may.
function fetchParcel(name) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  postMessage({ fetching: name });
  try {
    request.open("GET", ROOT + SITE.later[name], false);
    request.send();
  } catch {
    return undefined;
  }
  if (request.status !== 200) return undefined;
  postMessage({ fetched: SITE.later[name] });
  return new Uint8Array(request.response);
}

async function startPyodide({ loader, module, wasm, stdlib, lock }) {
  const files = { "pyodide.asm.wasm": download(wasm, "application/wasm"), "python_stdlib.zip": download(stdlib) };
  const source = download(module, "text/javascript").then((response) => response.blob());
  const [{ loadPyodide }, blob] = await Promise.all([import(ROOT + loader), source, ...Object.values(files)]);
  const { default: createPyodideModule } = await import(URL.createObjectURL(blob));
  // Pyodide fetches two files by name, and gets those that are on their way already.
  self.fetch = (address) => files[String(address).split("/").pop()];
  return loadPyodide({ indexURL: ROOT, lockFileContents: lock, packageBaseUrl: ROOT, createPyodideModule });
}

async function start() {
  const parcels = SITE.first.map(async (name) => (await download(name)).arrayBuffer());
  const [pyodide, ...contents] = await Promise.all([startPyodide(SITE.runtime), ...parcels]);
  for (const content of contents) pyodide.unpackArchive(content, "zip", { extractDir: "/site" });
  pyodide.runPython(pyodide.FS.readFile("/site/petlab/publish/browser/loader.py", { encoding: "utf8" }));
  pyodide.globals.get("install")(JSON.stringify(SITE.modules), fetchParcel);
  const take = pyodide.runPython(`
from petlab.publish.browser.tab import Tab
tab = Tab()
lambda text, file=None: tab.take(text, file.to_bytes() if file else b"")`);
  self.pyodide = pyodide; // for the browser's console, and for tests
  return { take, keep: await keeperOf(pyodide.FS, `petlab ${ROOT}`) };
}

const started = start();
let queue = started;
let [latest, unanswered] = [0, 0]; // the page that is open, and how many of its messages wait

// The page hears nothing until what Python wrote is stored.
async function answer({ visit, text, file }, isAsked) {
  const { take, keep } = await started;
  let replies = [];
  const isKept = await keep(() => {
    if (visit !== latest && !isAsked) return;
    const made = take(text, file);
    replies = made.toJs().map(([reply, buffers]) => [JSON.parse(reply), buffers]);
    made.destroy();
  });
  for (const [{ alarm, seconds }] of replies) {
    if (alarm !== undefined) setTimeout(() => enqueue({ visit, text: JSON.stringify({ ring: alarm }) }, false), 1000 * seconds);
  }
  unanswered -= isAsked;
  postMessage({ visit, messages: replies.filter(([reply]) => !("alarm" in reply)), isKept, isIdle: !unanswered });
}

function enqueue(message, isAsked) {
  unanswered += isAsked;
  queue = queue.then(() => answer(message, isAsked)).catch((error) => {
    console.error(error);
    postMessage({ broken: self.pyodide ? "Something went wrong inside petlab. What was stored is safe." : "The games could not be loaded. Are you online?" });
  });
}

onmessage = ({ data }) => ((latest = data.visit), enqueue(data, true));
