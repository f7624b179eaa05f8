// Every page runs this. It installs the service worker, offers to install the site, and starts sync.js.

// After the page has loaded, so that nothing competes with the cards for a slow connection.
addEventListener("load", () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {}));

// The style sheet shows the site's own button while the browser would install it.
addEventListener("beforeinstallprompt", (offer) => {
  offer.preventDefault();
  document.documentElement.dataset.installs = "";
  document.onclick = ({ target }) => {
    if (!target.closest("[data-install]")) return;
    delete document.documentElement.dataset.installs;
    offer.prompt();
  };
});

function hasOtherGames() {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith("/table/") && !location.pathname.startsWith(key.slice(0, 44)));
  } catch {
    return false;
  }
}

// A browser with no stored games need not download sync.js.
const sync = document.querySelector("[data-sync]")?.dataset.sync;
if (sync && (/(^|; )phone=/.test(document.cookie) || hasOtherGames())) import(sync).catch(() => {});
