// Text to and from the person's own files.

/** The reader's limit. */
export const MOST_BYTES = 2 ** 20;

/** A file is UTF-8, unless it states otherwise by a byte-order mark, SGF's CA or XML's declaration. */
export async function textOf(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  const raw = new TextDecoder("latin1").decode(bytes);
  const marked = { ÿþ: "utf-16le", þÿ: "utf-16be", "ï»": "utf-8" }[raw.slice(0, 2)];
  const stated = /(?:(?<![A-Z])CA\[|<\?xml[^>]{0,40}encoding=.)([\w-]+)/.exec(raw)?.[1];
  return new TextDecoder(marked ?? stated).decode(bytes);
}

export function saveAs(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser may first ask where to put it.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}
