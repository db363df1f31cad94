import type { VNode } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Searcher } from "../engine/searcher";
import { browserLanguage, TEXTS, type Language } from "../i18n";
import { writeLink } from "../state/link";
import { MODES, shownId } from "../state/session";
import type { Store } from "../state/store";
import { announce } from "./access";
import { Analyse } from "./Analyse";
import { BringDialog, useBroughtGames } from "./BringDialog";
import { PageContext, usePage } from "./context";
import { Icon, Logo } from "./icons";
import { Notices } from "./Notices";
import { Play } from "./Play";
import { Review } from "./Review";

const VIEWS = { play: Play, analyse: Analyse, review: Review };
const TOAST_MS = 3000;

/** A game or a mode that is chosen from far down the page must come into sight. */
function showBoard(): void {
  const top = document.querySelector(".board")?.getBoundingClientRect().top ?? 0;
  if (top <= 0 && scrollY > 0) scrollTo(0, 0);
}

export function App({ store, searcher }: { store: Store; searcher: Searcher }): VNode {
  const { session, settings, action, bringing, readyOffline } = store.state;
  const language = settings.language ?? browserLanguage();
  const t = TEXTS[language];
  useLayoutEffect(() => {
    document.documentElement.lang = t.tag;
    document.title = t.title;
  }, [t]);
  const opened = action && "replaced" in action ? shownId(session) : undefined;
  useEffect(showBoard, [session.mode]);
  useEffect(() => (opened ? showBoard() : undefined), [opened]);
  useBroughtGames(store);
  const View = VIEWS[session.mode];
  return (
    <PageContext.Provider value={{ ...store.state, store, searcher, t }}>
      <Header otherLanguage={language === "en" ? "zh" : "en"} />
      <main>
        <View />
        <Notices />
        {bringing && <BringDialog />}
      </main>
      <footer>
        <p>{readyOffline && t.readyOffline}</p>
        <Toast />
      </footer>
    </PageContext.Provider>
  );
}

function Header({ otherLanguage }: { otherLanguage: Language }): VNode {
  const { store, session, t } = usePage();
  const { tag, switchTo, ownName } = TEXTS[otherLanguage];

  async function copyLink(): Promise<void> {
    try {
      await navigator.clipboard.writeText(new URL(writeLink(session), location.href).href);
      store.set({ toast: "copied" });
    } catch {
      store.set({ toast: "notCopied" });
    }
  }

  return (
    <header>
      <h1>
        <Logo />
        <span>Noughts</span>
      </h1>
      <nav aria-label={t.modesLabel}>
        {MODES.map((mode) => (
          <button aria-current={mode === session.mode ? "page" : undefined} onClick={() => store.switchTo(mode)}>
            {t.modes[mode]}
          </button>
        ))}
      </nav>
      <div class="extras">
        <button class="quiet" aria-label={t.share} title={t.share} onClick={() => void copyLink()}>
          <Icon name="link" />
        </button>
        <button class="quiet" lang={tag} title={switchTo} onClick={() => store.remember({ language: otherLanguage })}>
          {ownName}
        </button>
      </div>
    </header>
  );
}

function Toast(): VNode | undefined {
  const { store, toast, t } = usePage();
  useEffect(() => {
    if (!toast) return undefined;
    announce(t.toasts[toast]);
    const timer = setTimeout(() => store.set({ toast: undefined }), TOAST_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    toast && (
      <span class="toast" aria-hidden="true">
        {t.toasts[toast]}
      </span>
    )
  );
}
