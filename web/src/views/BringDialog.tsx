import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { readText, type Given } from "../engine/reader";
import type { Mark, Problem, Reading, Result, Rules } from "../engine/types";
import type { Texts } from "../i18n";
import { readLink, type LinkFault } from "../state/link";
import { inMode, shown, studying } from "../state/session";
import type { Store } from "../state/store";
import { usePage } from "./context";
import { Choice, Count, Dialog } from "./forms";
import { linkMessage } from "./Notices";
import { MARKS } from "./SetupDialog";
import { MOST_BYTES, textOf } from "./text-files";

type Refusal = Problem | { kind: "link"; fault: LinkFault } | "noGameInLink" | "unreadableFile" | "largeFile";

/** SGF, tags, JSON or XML, in which a link is only a comment. */
const RECORD = /\(\s*;|^\s*(\[\w+ "|\{|<\?xml)/;
const COMMENTS = /^[ \t]*(# |\/\/).*/gm;
/** It ends at a bracket or at Chinese, which leaves no space after it. */
const LINK = /#v=\d[\w=&,./%;+-]*/;

function read(store: Store, text: string, given: Given): Result<Reading, Refusal> {
  const link = RECORD.test(text) ? undefined : LINK.exec(text.replace(COMMENTS, ""))?.[0];
  if (!link && /^\s*https?:\/\/\S+\s*$/.test(text)) return { Err: "noGameInLink" };
  if (!link) return readText(text, shown(store.state.session), given);
  const linked = readLink(link);
  return "Ok" in linked
    ? { Ok: { game: linked.Ok.inPlay.game, warnings: [] } }
    : { Err: { kind: "link", fault: linked.Err } };
}

function cause(t: Texts, refusal: Refusal): string {
  if (typeof refusal === "string") return t.refusals[refusal];
  if (refusal.kind === "link") return linkMessage(t, refusal.fault);
  return refusal.kind === "k" ? t.inField(t.inARow, t.problem(refusal)) : t.problem(refusal);
}

/** A game that is brought to Review is reviewed, and any other is analysed. */
function show(store: Store, { game, warnings }: Reading): void {
  store.replace("paste", (session) =>
    inMode(studying(session, game), session.mode === "review" && game.moves.length > 0 ? "review" : "analyse"),
  );
  if (warnings.length > 0) store.notify({ kind: "assumed", warnings });
}

/** Takes what is pasted or dropped anywhere on the page. What can't be read goes to the dialog, which says why. */
export function useBroughtGames(store: Store): void {
  useEffect(() => {
    function take(data: DataTransfer | null): void {
      if (!data || document.querySelector("dialog[open]")) return;
      const text = data.getData("text");
      // A spreadsheet offers a picture of its cells beside their text.
      const file = [...data.files].find(({ type }) => !type.startsWith("image/"));
      const reading = file ? undefined : read(store, text, {});
      if (reading && "Ok" in reading) show(store, reading.Ok);
      else store.set({ bringing: file ? { file } : { text } });
    }
    const listening = new AbortController();
    const { signal } = listening;
    const keepThePage = (event: DragEvent): boolean => {
      const hasFile = event.dataTransfer?.types.includes("Files") ?? false;
      if (hasFile) event.preventDefault();
      return hasFile;
    };
    document.addEventListener("paste", (event) => take(event.clipboardData), { signal });
    document.addEventListener("dragover", keepThePage, { signal });
    document.addEventListener("drop", (event) => (keepThePage(event) ? take(event.dataTransfer) : undefined), {
      signal,
    });
    return () => listening.abort();
  }, []);
}

export function BringDialog(): VNode {
  const { store, session, bringing, t } = usePage();
  const [text, setText] = useState(bringing?.text ?? "");
  const [fields, setFields] = useState({ columns: "", rows: "", k: "", number: "" });
  const [rules, setRules] = useState<Rules | "auto">("auto");
  const [first, setFirst] = useState<Mark | "auto">("auto");
  const [refusal, setRefusal] = useState<Refusal>();
  const [hasMany, setHasMany] = useState(false);
  const [isDone, setDone] = useState(false);

  function bring(text: string): void {
    const { columns, rows, k, number } = fields;
    const reading = read(store, text, {
      rules: rules === "auto" ? undefined : rules,
      size: columns || rows ? `${columns || rows}x${rows || columns}` : undefined,
      k: k ? Number(k) : undefined,
      first: first === "auto" ? undefined : first,
      number: number ? Number(number) : undefined,
    });
    if ("Ok" in reading) {
      setDone(true);
      show(store, reading.Ok);
    } else {
      setRefusal(reading.Err);
      setHasMany(hasMany || (typeof reading.Err === "object" && reading.Err.kind === "many_games"));
    }
  }

  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    const isLarge = file.size > MOST_BYTES;
    const text = isLarge ? undefined : await textOf(file).catch(() => undefined);
    // The dialog may have been closed while the file was read.
    if (store.state.bringing !== bringing) return;
    if (text === undefined) {
      setRefusal(isLarge ? "largeFile" : "unreadableFile");
    } else {
      setText(text);
      bring(text);
    }
  }

  useEffect(() => {
    if (bringing?.text === undefined) void open(bringing?.file);
    else bring(bringing.text);
  }, []);

  const count = (name: keyof typeof fields, label: string, placeholder = t.detect): VNode => (
    <Count
      label={label}
      value={fields[name]}
      placeholder={placeholder}
      digits={name === "number" ? 5 : 2}
      onChange={(value) => setFields((old) => ({ ...old, [name]: value }))}
    />
  );
  return (
    <Dialog
      title={t.bringTitle}
      confirm={session.mode === "review" ? t.modes.review : t.modes.analyse}
      problem={refusal && cause(t, refusal)}
      isDone={isDone}
      onConfirm={() => bring(text)}
      onClose={() => store.set({ bringing: undefined })}
    >
      <label class="field">
        {t.bringHelp}
        <textarea
          rows={4}
          placeholder="h8 i9 h9 …"
          spellcheck={false}
          autocapitalize="off"
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
        />
      </label>
      <label class="button file">
        {t.openFile}
        <input
          type="file"
          onChange={({ currentTarget: input }) => {
            void open(input.files?.[0]);
            input.value = "";
          }}
        />
      </label>
      {hasMany && count("number", t.gameNumber, "")}
      <Choice label={t.rulesLabel} options={{ auto: t.detect, ...t.ruleNames }} chosen={rules} onChoose={setRules} />
      <div class="fields">
        {count("columns", t.columns)}
        {count("rows", t.rows)}
        {count("k", t.inARow)}
      </div>
      <Choice label={t.whoStarted} options={{ auto: t.detect, ...MARKS }} chosen={first} onChoose={setFirst} />
    </Dialog>
  );
}
