// Written by scripts/payload_types.py

export interface AccountData {
  name: string;
  told: string;
  hurt: boolean;
  changes: Array<ChangeData>;
}

export interface ChangeData {
  key: string;
  verb: string;
  amount: number;
  label: string;
}

export interface LineData {
  label: string;
  value: number | string;
  kind: string;
  rule: string | null;
  unconfirmed: boolean;
}

export interface SumData {
  title: string;
  lines: Array<LineData>;
  total: LineData | null;
}

export interface VerdictData {
  headline: string;
  explanation: string;
  accounts: Array<AccountData>;
}
