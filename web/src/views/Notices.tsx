import type { VNode } from "preact";
import type { Texts } from "../i18n";
import type { LinkFault } from "../state/link";
import type { Notice } from "../state/store";
import { usePage } from "./context";
import { Icon } from "./icons";

const LONGEST_QUOTE = 40;

/** A link's text, cut short and without the characters that would hide or reorder the words around it. */
function quote(text: string): string {
  return text.slice(0, LONGEST_QUOTE).replace(/\p{C}/gu, "\uFFFD") + (text.length > LONGEST_QUOTE ? "…" : "");
}

export function linkMessage(t: Texts, fault: LinkFault): string {
  if (fault.kind === "newer") return t.newerLink;
  if (fault.kind === "game") return t.damagedLink + t.gap + t.problem(fault.problem);
  const cause = fault.value ? t.badField(fault.name, quote(fault.value)) : t.missingField(fault.name);
  return t.damagedLink + t.gap + cause;
}

function message(t: Texts, notice: Notice): string {
  switch (notice.kind) {
    case "link":
      return linkMessage(t, notice.fault);
    case "storage":
      return t.storage[notice.fault];
    case "assumed":
      return notice.warnings.map(t.warning).join(t.gap);
    case "worker":
      return t.noWorker;
  }
}

export function Notices(): VNode {
  const { store, notices, t } = usePage();
  return (
    <div class="notices">
      {notices.map((notice) => (
        <div class="notice" key={notice.kind}>
          <p role="alert">{message(t, notice)}</p>
          <button class="quiet" aria-label={t.dismiss} onClick={() => store.dismiss(notice)}>
            <Icon name="close" />
          </button>
        </div>
      ))}
    </div>
  );
}
