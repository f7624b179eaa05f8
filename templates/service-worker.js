// Keeps one page, for when there is no connection. Games and boards always come from the server.

const PAGE = "{% url 'offline' %}";
const FILES = [{% for file in files %}"{{ file }}", {% endfor %}];
// Files are named for their contents, so a new release or another language makes this a new worker and a new cache.
{% get_current_language as language %}const CACHE = `{{ language }} ${FILES}`;

addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([PAGE, ...FILES])).then(() => skipWaiting()));
});

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  await registration.navigationPreload?.enable(); // a page need not wait for this worker to start
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await clients.claim();
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(navigate(event));
  else if (FILES.includes(new URL(request.url).pathname)) event.respondWith(kept(request).then((file) => file ?? fetch(request)));
});

const kept = (request) => caches.match(request, { ignoreVary: true });

async function navigate({ request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    // "Try again" asks for the address again, which a form's address would refuse.
    return request.method === "GET" ? kept(PAGE) : Response.redirect(request.referrer || "/", 303);
  }
}
