// Written by scripts/payload_types.py

export interface ChangeData {
  table: string;
  what: string;
  old: string;
  new: string;
}

export interface PackData {
  name: string;
  tables: Array<string>;
  changes: Array<ChangeData>;
  rules: Array<PackRuleData>;
  otherGames: Array<string>;
}

export interface PackRuleData {
  id: string;
  title: string;
  summary: string;
  author: string;
  on: boolean;
  needs: Array<string>;
  tables: Array<string>;
  changes: Array<ChangeData>;
  problem: string;
}
