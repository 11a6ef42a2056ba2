// Written by scripts/payload_types.py

export interface RolledDice {
  result: string;
  verdict: string;
  faces: Array<[number, string]>;
}
