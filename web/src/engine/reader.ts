// Boards and games in and out. The reader is as large as the engine, so it is loaded only when it is wanted.

import init, * as wasm from "../wasm/reader";
import readerUrl from "../wasm/reader.gzip?url";
import { download } from "./download";
import type { Game, Mark, Problem, Reading, Result, Rules, Written } from "./types";

/** What a person says of a text. */
export interface Given {
  rules?: Rules;
  size?: string;
  k?: number;
  first?: Mark;
  /** Which game of a file to take, from 1. */
  number?: number;
}

function record({ board, rules, k, first, isSetUp, moves, played }: Game): wasm.Record {
  return new wasm.Record(board, rules, k, first, isSetUp, moves, played);
}

const reader = {
  /** Reads a board or a game in any spelling, which is pasted over a game. */
  paste: (text: string, over: Game, { rules, size, k, first, number }: Given): Result<Reading, Problem> =>
    JSON.parse(wasm.paste(text, record(over), rules, size, k, first, number)) as Result<Reading, Problem>,
  /** A game as it stands, in each format that holds all of it. */
  write: (game: Game): Written[] => JSON.parse(wasm.write(record(game))) as Written[],
};

let loading: Promise<typeof reader | undefined> | undefined;

/** `undefined` if the download fails. The next call then tries again. */
export function loadReader(): Promise<typeof reader | undefined> {
  loading ??= download(readerUrl)
    .then((module) => init({ module_or_path: module }))
    .then(
      () => reader,
      () => (loading = undefined),
    );
  return loading;
}
