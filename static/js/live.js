// Polling rests while the tab is hidden. htmx's own way to say so needs eval, which the security policy forbids.
document.addEventListener("htmx:beforeRequest", (event) => document.hidden && event.preventDefault());
