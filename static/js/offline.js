// The offline page stands in at another page's address, and gives way to it when the site answers again.

async function tryAgain() {
  const answer = await fetch("/healthz", { signal: AbortSignal.timeout(5000) }).catch(() => null);
  if (!answer?.ok) return setTimeout(tryAgain, 2000);
  if (location.pathname === "/offline/") location.replace("/");
  else location.reload();
}

setTimeout(tryAgain, 2000);
