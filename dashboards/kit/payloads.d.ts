// Written by scripts/payload_types.py

export interface EntryData {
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
}

export interface MarkedText {
  text: string;
  unconfirmed: boolean;
  rule: string;
}
