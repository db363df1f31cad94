/** Compiles a program. It comes compressed, since many static hosts would send WebAssembly as it is. */
export async function download(url: string): Promise<WebAssembly.Module> {
  const unpacked = (await fetch(url)).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}
