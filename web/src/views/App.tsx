import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Searcher } from "../engine/searcher";
import { browserLanguage, TEXTS, type Language } from "../i18n";
import { writeLink } from "../state/link";
import { MODES } from "../state/session";
import type { Store } from "../state/store";
import { Analyse } from "./Analyse";
import { PageContext, usePage } from "./context";
import { Icon, Logo } from "./icons";
import { Notices } from "./Notices";
import { Play } from "./Play";
import { Review } from "./Review";

const VIEWS = { play: Play, analyse: Analyse, review: Review };

export function App({ store, searcher }: { store: Store; searcher: Searcher }): VNode {
  const language = store.state.saved.language ?? browserLanguage();
  const t = TEXTS[language];
  useLayoutEffect(() => {
    document.documentElement.lang = t.tag;
    document.title = t.title;
  }, [t]);
  const View = VIEWS[store.state.session.mode];
  return (
    <PageContext.Provider value={{ ...store.state, store, searcher, t }}>
      <Header otherLanguage={language === "en" ? "zh" : "en"} />
      <main>
        <View />
        <Notices />
      </main>
    </PageContext.Provider>
  );
}

function Header({ otherLanguage }: { otherLanguage: Language }): VNode {
  const { store, session, t } = usePage();
  const { tag, switchTo, ownName } = TEXTS[otherLanguage];
  return (
    <header>
      <h1>
        <Logo />
        <span>Noughts</span>
      </h1>
      <nav aria-label={t.modesLabel}>
        {MODES.map((mode) => (
          <button
            aria-current={mode === session.mode ? "page" : undefined}
            onClick={() => store.change((session) => ({ ...session, mode }))}
          >
            {t.modes[mode]}
          </button>
        ))}
      </nav>
      <div class="extras">
        <Share />
        <button class="quiet" lang={tag} title={switchTo} onClick={() => store.remember({ language: otherLanguage })}>
          {ownName}
        </button>
      </div>
    </header>
  );
}

function Share(): VNode {
  const { session, t } = usePage();
  const [said, say] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => say(""), 3000);
    return () => clearTimeout(timer);
  }, [said]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(new URL(writeLink(session), location.href).href);
      say(t.copied);
    } catch {
      say(t.notCopied);
    }
  }

  return (
    <>
      <button class="quiet" aria-label={t.share} title={t.share} onClick={() => void copy()}>
        <Icon name="link" />
      </button>
      <span class="toast" aria-live="polite">
        {said}
      </span>
    </>
  );
}
