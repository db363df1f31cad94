// What every view can reach.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Searcher } from "../engine/searcher";
import type { Texts } from "../i18n";
import type { State, Store } from "../state/store";

export interface Page extends State {
  store: Store;
  searcher: Searcher;
  t: Texts;
}

export const PageContext = createContext<Page | undefined>(undefined);

export function usePage(): Page {
  const page = useContext(PageContext);
  if (!page) throw new Error("a view is outside the App");
  return page;
}
