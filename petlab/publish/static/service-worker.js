// Answers from what the site has kept, when there is no network. offline.js decides what is kept.
const { scope } = registration;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const kept = await caches.match(address, { cacheName: `petlab ${scope}`, ignoreSearch: true, ignoreVary: true });
  // An asset's name changes with its content. A page is asked for afresh, so that a new site shows.
  if (kept && address.startsWith(`${scope}assets/`)) return kept;
  return fetch(request).catch(() => (kept ? new Response(kept.body, kept) : Response.error()));
}

addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
