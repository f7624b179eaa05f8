// After the page has loaded, so that nothing competes with the cards for a slow connection.
addEventListener("load", () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {}));
