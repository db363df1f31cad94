/** Puts the first detail in place of {0}, and so on. */
export function fill<T extends string | undefined>(template: T, details: string[]): T {
  return template?.replace(/\{(\d)\}/g, (_, place: string) => details[+place] ?? "") as T;
}
