/** Puts the first detail in place of {0}, and so on. */
export function fill(template: string, details: string[]): string {
  return template.replace(/\{(\d)\}/g, (_, place: string) => details[+place] ?? "");
}
