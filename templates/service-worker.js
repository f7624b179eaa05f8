// Keeps one page, for when there is no connection. Games and boards always come from the server.

const PAGE = "{% url 'offline' %}";
const PREFERENCES = "{% url 'preferences' %}";
// For the address of each language's switch, the page in that language.
{% get_available_languages as languages %}const TRANSLATIONS = { {% for code, name in languages %}"{% url 'language' code %}": `${PAGE}?language={{ code }}`, {% endfor %}};
const FILES = [{% for file in files %}"{{ file }}", {% endfor %}];
// Files are named for their contents, so a new release, language or theme makes this a new worker and a new cache.
{% get_current_language as language %}const CACHE = `{{ language }} {{ preferences.theme }} ${FILES}`;

addEventListener("install", (event) => {
  const wanted = [PAGE, ...Object.values(TRANSLATIONS), ...FILES];
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(wanted)).then(() => skipWaiting()));
});

async function choose(languageSwitch) {
  const cache = await caches.open(CACHE);
  const page = await cache.match(TRANSLATIONS[languageSwitch], { ignoreVary: true });
  if (page) await cache.put(PAGE, page);
}

addEventListener("activate", (event) => event.waitUntil(takeOver()));

async function takeOver() {
  await registration.navigationPreload?.enable(); // a page need not wait for this worker to start
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await clients.claim();
}

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate") event.respondWith(navigate(event));
  else if (FILES.includes(pathname)) event.respondWith(kept(request).then((file) => file ?? fetch(request)));
  else if (pathname === PREFERENCES) event.respondWith(savePreferences(event));
});

const kept = (request) => caches.match(request, { ignoreVary: true });

// A browser looks for a new worker only when a page is opened, and the theme can change without that.
async function savePreferences(event) {
  const answer = await fetch(event.request);
  registration.update().catch(() => {});
  return answer;
}

async function navigate({ request, preloadResponse }) {
  const { pathname, searchParams } = new URL(request.url);
  const switching = pathname in TRANSLATIONS;
  if (switching) await choose(pathname).catch(() => {}); // a full disk must not break the switch
  try {
    const response = (await preloadResponse) ?? (await fetch(request));
    if (response.type !== "error") return response; // Firefox gives a failed preload as an answer
  } catch {
    // no connection
  }
  if (switching) return goBack(searchParams.get("next"));
  // "Try again" asks for the address again, which a form's address would refuse.
  return request.method === "GET" ? kept(PAGE) : goBack(request.referrer);
}

function goBack(address) {
  const url = new URL(address || "/", location.origin);
  return Response.redirect(url.origin === location.origin ? url : "/", 303);
}
