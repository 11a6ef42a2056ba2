// Written by scripts/payload_types.py

export interface BackupRow {
  file: string;
  when: string;
  reason: string;
  last_action: string;
}

export interface BackupsData {
  rows: Array<BackupRow>;
  folder: string;
}

export interface Improvement {
  kinds: Array<string>;
  names: Array<string>;
  typed: Record<string, string>;
  price: string;
  working: string;
  is_short: boolean;
}

export interface LedgerData {
  purses: Array<PurseColumn>;
  players: Array<PlayerRow>;
  open: OpenLedger | null;
}

export interface LineRow {
  place: number;
  day: number;
  amount: string;
  purse: string;
  note: string;
}

export interface OpenLedger {
  id: string;
  name: string;
  career: string;
  lines: Array<LineRow>;
  improvement: Improvement;
}

export interface PlayerRow {
  id: string;
  name: string;
  balances: Array<string>;
}

export interface PurseColumn {
  name: string;
  awards: Array<UsualAward>;
}

export interface UsualAward {
  label: string;
  amount: number;
  unconfirmed: boolean;
}
