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

const keeper = document.querySelector("[data-keeper]")?.dataset.keeper;
if (keeper && (/(^|; )phone=/.test(document.cookie) || hasOtherGames())) import(keeper).catch(() => {});
