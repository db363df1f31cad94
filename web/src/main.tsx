import { render } from "preact";
import { loadEngine } from "./engine/rules";
import { Searcher } from "./engine/searcher";
import { browserLanguage, TEXTS } from "./i18n";
import { Computer } from "./state/computer";
import { Store } from "./state/store";
import { keepOfflineAndFresh } from "./updates";
import { App } from "./views/App";

/** A move waits this long for its reply, since a slow phone draws the two together sooner than one by one. */
const QUICK_REPLY_MS = 50;

async function start(root: Element): Promise<void> {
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
  store.onChange();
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
start(root).catch((error: unknown) => {
  console.error(error);
  showFailure(root);
});
// Plain http and some private windows have no service workers. The page still works there, but only online.
if (import.meta.env.PROD) keepOfflineAndFresh().catch(() => undefined);
