// Written by scripts/payload_types.py

export interface BookPage {
  book: string;
  title: string;
  page: number;
  pages: number;
  printed: number | null;
  words: Array<string>;
  marks: Array<[number, number, number, number]>;
}

export interface BooksData {
  books: Array<ShelvedBook>;
  citedNames: Array<string>;
  reading: Reading | null;
  problems: Array<string>;
  mostMegabytes: number;
}

export interface CitedPage {
  label: string;
  opens: boolean;
}

export interface EntryTools {
  dice: string;
  noRoll: string;
  private: boolean;
  cites: Array<CitedPage>;
  rolled: Array<number> | null;
}

export interface MarkedText {
  text: string;
  unconfirmed: boolean;
  rule: string;
}

export interface Reading {
  name: string;
  done: number;
  total: number;
}

export interface ShelvedBook {
  id: string;
  title: string;
  path: string;
  about: string;
  problem: string;
  everyGame: boolean;
  citedAs: string;
  firstPage: number | null;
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
