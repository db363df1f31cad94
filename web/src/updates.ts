// Working offline, and taking up a new version.

/** Registers the service worker, and reloads when a new version takes over. The address keeps the game. */
export async function keepOfflineAndFresh(): Promise<void> {
  const workers = navigator.serviceWorker;
  let hasVersion = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    if (hasVersion) reloadWhenNothingIsTyped();
    hasVersion = true;
  });
  const registration = await workers.register("sw.js");
  // An installed app may stay open for weeks, with no navigation to make the browser look.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => undefined);
  });
}

function reloadWhenNothingIsTyped(): void {
  if (document.querySelector("dialog[open]")) setTimeout(reloadWhenNothingIsTyped, 1000);
  else location.reload();
}
