import { english, type Texts } from "./english";
import { chinese } from "./chinese";

export type { Texts };

export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];

export const TEXTS: Record<Language, Texts> = { en: english, zh: chinese };

/** The first of the browser's languages that we speak. */
export function browserLanguage(): Language {
  const spoken = navigator.languages.map((tag) => LANGUAGES.find((language) => language === tag.split("-")[0]));
  return spoken.find(Boolean) ?? "en";
}
