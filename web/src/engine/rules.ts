// The rules, which answer at once and so run on the page's own thread. Searches run in the worker.

import init, * as wasm from "../wasm/noughts";
import wasmUrl from "../wasm/noughts_bg.wasm?url";
import type { Game, Mark, Problem, Result, View } from "./types";

/** Starts the rules, and returns the compiled engine for the worker to share. */
export async function loadEngine(): Promise<WebAssembly.Module> {
  // Not streamed: that needs a content type which some static hosts don't send.
  const response = await fetch(wasmUrl);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
  return module;
}

/** A game with no moves, from a board or a size in any spelling. `k` and `first` are inferred unless given. */
export function readBoard(text: string, k?: number, first?: Mark): Result<Game, Problem> {
  return JSON.parse(wasm.read(text, k, first)) as Result<Game, Problem>;
}

/** A game in the engine's memory. The call that takes it frees it. */
export function record({ board, k, first, moves, played }: Game): wasm.Record {
  return new wasm.Record(board, k, first, moves, played);
}

/** Replays a game that may be illegal. */
export function check(game: Game): Result<View, Problem> {
  return JSON.parse(wasm.view(record(game))) as Result<View, Problem>;
}

const views = new WeakMap<Game, View>();

/** Replays a game that is known to be legal. */
export function view(game: Game): View {
  const known = views.get(game);
  if (known) return known;
  const result = check(game);
  if ("Err" in result) throw new Error(result.Err.english);
  views.set(game, result.Ok);
  return result.Ok;
}
