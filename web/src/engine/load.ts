import { XzReadableStream } from "xz-decompress";
import init from "../wasm/engine";
import engineUrl from "../wasm/engine.wasm.xz?url";

/** Starts the engine on the page's thread, and returns it compiled, for the worker to share. */
export async function loadEngine(): Promise<WebAssembly.Module> {
  const { body } = await fetch(engineUrl);
  if (!body) throw new Error("the engine's file is empty");
  const module = await WebAssembly.compile(await new Response(new XzReadableStream(body)).arrayBuffer());
  await init({ module_or_path: module });
  return module;
}
