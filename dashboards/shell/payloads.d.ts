// Written by scripts/payload_types.py

export interface CitedPage {
  label: string;
  opens: boolean;
}

export interface Findings {
  text: string;
  place: number;
  found: Array<Listed>;
  notCovered: NotCovered | null;
  entry: ShownEntry | null;
  rows: Array<number>;
  passage: Array<string>;
  asks: string;
}

export interface Listed {
  kind: "dice" | "calculator" | "entry" | "book";
  title: string;
  about: string;
  answer: string;
}

export interface MarkedText {
  text: string;
  unconfirmed: boolean;
  rule: string;
}

export interface NotCovered {
  topic: string;
  pages: Array<CitedPage>;
}

export interface RolledDice {
  result: string;
  verdict: string;
  faces: Array<[number, string]>;
}

export interface ShownEntry {
  id: string;
  title: string;
  columns: Array<string>;
  figures: Array<boolean>;
  rows: Array<Array<string | MarkedText>>;
  shownRows: Array<number>;
  shownColumns: Array<number>;
  steps: Array<string | MarkedText>;
  notes: Array<string | MarkedText>;
  picture: string;
  rule: string;
  credit: string;
  dice: string;
  noRoll: string;
  private: boolean;
  cites: Array<CitedPage>;
  rolled: Array<number> | null;
}
