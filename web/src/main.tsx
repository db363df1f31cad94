import { render } from "preact";
import { loadEngine } from "./engine/load";
import { Searcher } from "./engine/searcher";
import { browserLanguage, TEXTS } from "./i18n";
import { Computer } from "./state/computer";
import { Store } from "./state/store";
import { keepOfflineAndFresh } from "./updates";
import { ignoreStrayTaps, keepFocus } from "./views/access";
import { App } from "./views/App";

/** A move waits this long for its reply, since a slow phone draws the two together sooner than one by one. */
const QUICK_REPLY_MS = 50;

async function start(root: Element): Promise<Store> {
  const module = await loadEngine();
  const store = new Store();
  const searcher = new Searcher(module, () => store.notify({ kind: "worker" }));
  const computer = new Computer(store, searcher);
  const draw = (): void => render(<App store={store} searcher={searcher} />, root);
  let waiting: ReturnType<typeof setTimeout> | undefined;
  store.onChange = () => {
    clearTimeout(waiting);
    if (computer.follow()) waiting = setTimeout(draw, QUICK_REPLY_MS);
    else draw();
  };
  keepFocus(root);
  ignoreStrayTaps();
  store.onChange();
  return store;
}

function showFailure(root: Element): void {
  const t = TEXTS[browserLanguage()];
  render(
    <main class="failure" lang={t.tag}>
      <h1>Noughts</h1>
      <p role="alert">{t.noEngine}</p>
      <button class="button primary" onClick={() => location.reload()}>
        {t.reload}
      </button>
    </main>,
    root,
  );
}

const root = document.getElementById("app") ?? document.body;
const started = start(root).catch((error: unknown) => {
  console.error(error);
  showFailure(root);
});
// Even a page that failed to start looks for a new version, which may mend it.
if (import.meta.env.PROD) {
  keepOfflineAndFresh((readyOffline) => {
    void started.then((store) => store?.set({ readyOffline }));
  });
}
