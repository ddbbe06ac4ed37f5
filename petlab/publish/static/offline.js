
// Keeps the site for use offline: what all pages need by itself, and the heavy parts once they are used or asked for.
const ROOT = new URL("..", import.meta.url).href;

function offlineKeeper(footer) {
  if (!navigator.serviceWorker) return { start() {}, used() {} }; // a browser allows it only on https and localhost
  const [words, button] = footer.children;
  const script = import.meta.url.slice(ROOT.length);
  const all = [...Object.keys(SITE.sizes), script, ...Object.keys(SITE.pages)];
  // A page's name stays when the site changes, so it is kept under this script's name too.
  const addressOf = (name) => ROOT + name + (name.endsWith(".html") ? `?${script}` : "");
  const registered = navigator.serviceWorker.register(`${ROOT}service-worker.js`);
  let start;
  let queue = new Promise((resolve) => (start = resolve));
  registered.catch(() => {});

  async function fetchLacking(names) {
    await registered;
    const cache = await caches.open(`petlab ${ROOT}`);
    const held = async () => new Set((await cache.keys()).map((request) => request.url));
    const before = await held();
    for (const name of names) if (!before.has(addressOf(name))) await cache.add(addressOf(name));
    const now = await held();
    if (names === basics) for (const address of now) if (!all.some((name) => addressOf(name) === address)) await cache.delete(address);
    const lacking = all.filter((name) => !now.has(addressOf(name)));
    const size = Math.ceil(lacking.reduce((sum, name) => sum + (SITE.sizes[name] ?? 0), 0) / 1e6);
    words.textContent = lacking.length ? "The games now work offline. So do the labs and lessons that you have used." : "The whole site now works offline.";
    Object.assign(button, { hidden: !lacking.length, textContent: `Keep the rest too (${size} MB)` });
    footer.hidden = false;
    document.body.dataset.offline = lacking.length ? "games" : "all";
  }

  function keep(names) {
    queue = queue.then(() => fetchLacking(names)).catch(() => (words.textContent = "Not all of it could be fetched. Are you online?"));
  }

  const basics = all.filter((name) => !SITE.onDemand.includes(name));
  keep(basics);
  button.onclick = () => ((words.textContent = "Fetching…"), keep(all));
  return { start, used: (address) => keep([address.replace(ROOT, "")]) };
}
