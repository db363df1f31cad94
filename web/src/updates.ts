// Working offline, and taking up a new version.

const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 300_000;
/** The files that the page starts without are stored after this long, or once a person uses the page. */
const LATE_FILES_MS = 5000;

const ownVersion = document.documentElement.dataset.version ?? "";

interface Report {
  version: string;
  /** Whether the page will start offline, and whether all of it will work. */
  starts: boolean;
  whole: boolean;
  /** Whether it has stored all that the page asked for. */
  hasWanted: boolean;
}

/** The version that a service worker's script names on its last line; `undefined` if it is missing or cut off. */
async function versionOf(script: string): Promise<string | undefined> {
  const text = await fetch(script, { cache: "no-cache" }).then(
    (response) => response.text(),
    () => "",
  );
  return /\/\/ end-(\w{16})\s*$/.exec(text)?.[1];
}

/**
 * A browser installs whatever comes under the name that is registered, even an empty script, which serves nothing.
 * So sw.js only tells the host's version, and the name registered is that version's own, which no update rewrites.
 */
async function wholeScript(): Promise<string | undefined> {
  const latest = await versionOf("sw.js");
  const script = `sw-${latest ?? ownVersion}.js`;
  return (await versionOf(script)) ? script : latest && "sw.js";
}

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

/** Installs the host's version, if it is new. Returns whether all went well. */
async function update(): Promise<boolean> {
  const script = await wholeScript();
  // Offline, the version in use stays.
  if (!script) return navigator.serviceWorker.controller !== null;
  const registration = await navigator.serviceWorker.register(script);
  // A worker of ours never waits, so one that does was cut off.
  if (registration.waiting && !registration.installing) await registration.update();
  const arriving = registration.installing ?? registration.waiting ?? registration.active;
  return arriving !== null && takesOver(arriving);
}

/**
 * Keeps a whole copy of the site stored, and reloads when a new version takes over; the game is kept.
 * `onReport` hears whether the page will work offline.
 */
export function keepOfflineAndFresh(onReport: (ready: boolean) => void): void {
  // Plain http and some private windows have no service workers. The page still works there, but only online.
  if (!("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  let wanted: "first" | "all" = "first";
  let delay = FIRST_RETRY_MS;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function retry(): void {
    clearTimeout(timer);
    timer = setTimeout(check, delay);
    delay = Math.min(delay * 2, LONGEST_RETRY_MS);
  }
  function check(): void {
    update().then((done) => {
      askForReport();
      if (!done) retry();
    }, retry);
  }
  function askForReport(): void {
    void workers.ready.then(({ active }) => active?.postMessage(wanted));
  }
  function wantAll(): void {
    if (wanted === "all") return;
    wanted = "all";
    askForReport();
  }

  workers.onmessage = ({ data: { version, starts, whole, hasWanted } }: MessageEvent<Report>) => {
    if (starts && version !== ownVersion && workers.controller) reloadWhenNothingIsTyped();
    onReport(whole);
    if (!hasWanted) retry();
  };
  workers.addEventListener("controllerchange", askForReport);
  for (const use of ["click", "keydown"]) addEventListener(use, wantAll);
  setTimeout(wantAll, LATE_FILES_MS);
  // The browser also fetches the worker by itself, and installs a copy that was cut off.
  void workers.ready.then((registration) => {
    registration.addEventListener("updatefound", () => {
      const { installing } = registration;
      installing?.addEventListener("statechange", () => installing.state === "installed" && retry());
    });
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
