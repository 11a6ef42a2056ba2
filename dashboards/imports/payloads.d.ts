// Written by scripts/payload_types.py

export interface BookRow {
  code: string;
  title: string;
  items: number;
}

export interface CardData {
  figures: Array<[string, string]>;
  attacks: Array<[string, string, string]>;
  unit: string;
  attributes: Array<[string, number]>;
  pools: string;
  traits: string;
}

export interface LibraryData {
  source: string;
  game: string;
  books: Array<BookRow>;
  unread: Array<string>;
}

export interface PagePicture {
  page: number;
  pages: Array<number>;
  address: string;
  marks: Array<[number, number, number, number]>;
}

export interface PeopleData {
  source: string;
  game: string;
  foreign: boolean;
  isCast: boolean;
  mayHoldTables: boolean;
  rows: Array<PersonRow>;
  unread: Array<string>;
  person: Person | null;
  picture: PagePicture | null;
}

export interface Person {
  place: number;
  card: CardData;
  skills: string;
  doubts: Array<string>;
  notes: string;
  printed: string;
  known: boolean;
}

export interface PersonRow {
  name: string;
  page: number;
  doubts: number;
  ticked: boolean;
}
