// The types of entry.js.
import type { Child, Described } from "./dom.js";
import type { EntryData } from "./payloads";

type Marked = { rule?: string | null; unconfirmed?: boolean };

export function marks(item: Marked): Child;
export function footnotes(items: readonly (Marked | string)[]): Child;
export function entry(
  data: EntryData,
  options?: {
    rows?: readonly number[];
    cells?: readonly (readonly number[])[];
    tools?: Child;
    foot?: Child;
    mark?: string | false;
    title?: Child;
  },
): Described;
