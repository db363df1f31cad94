// Working offline, and taking up a new version.

const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 300_000;

/** Whether a service worker that is being installed gets as far as taking over. */
function takesOver(worker: ServiceWorker): Promise<boolean> {
  return new Promise((resolve) => {
    const look = (): void => {
      if (worker.state === "activated" || worker.state === "redundant") resolve(worker.state === "activated");
    };
    worker.addEventListener("statechange", look);
    look();
  });
}

/** Installs the host's version, if it is new, and has the active worker report. Returns whether all went well. */
async function update(): Promise<boolean> {
  const registration = await navigator.serviceWorker.register("sw.js");
  // Offline, this fails and the version in use stays.
  if (!registration.installing) await registration.update().catch(() => undefined);
  const arriving = registration.installing ?? registration.waiting ?? registration.active;
  const installed = arriving !== null && (await takesOver(arriving));
  registration.active?.postMessage("report");
  return installed;
}

/**
 * Keeps a whole copy of the site stored, and reloads when a new version takes over; the game is kept.
 * `onReport` hears whether the page will work offline, and whether this visit has made it so.
 */
export function keepOfflineAndFresh(onReport: (ready: boolean, isNews: boolean) => void): void {
  // Plain http and some private windows have no service workers. The page still works there, but only online.
  if (!("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  let hasVersion = workers.controller !== null;
  let wasReady = hasVersion;
  let delay = FIRST_RETRY_MS;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function retry(): void {
    clearTimeout(timer);
    timer = setTimeout(check, delay);
    delay = Math.min(delay * 2, LONGEST_RETRY_MS);
  }
  function check(): void {
    update().then((done) => {
      if (!done) retry();
    }, retry);
  }

  workers.onmessage = ({ data: { whole } }: MessageEvent<{ whole: boolean }>) => {
    onReport(whole, whole && !wasReady);
    wasReady = whole;
    if (!whole) retry();
  };
  workers.addEventListener("controllerchange", () => {
    if (hasVersion) reloadWhenNothingIsTyped();
    hasVersion = true;
  });
  addEventListener("online", check);
  // An installed app may stay open for weeks, with no navigation to make the browser look.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) check();
  });
  check();
}

function reloadWhenNothingIsTyped(): void {
  if (document.querySelector("dialog[open]")) setTimeout(reloadWhenNothingIsTyped, 1000);
  else location.reload();
}
