// Written by scripts/payload_types.py

export interface Bar {
  rounds: number;
  is_tail: boolean;
  win: number;
  loss: number;
  undecided: number;
}

export interface Brief {
  verdict: string;
  summary: string;
  win: string;
  problem: string;
  played: number;
  is_stopped: boolean;
  variations: Array<Variation>;
}

export interface Comparison {
  chosen: string;
  choices: Array<Array<string>>;
  rows: Array<Array<string>>;
  problem: string;
}

export interface FightRow {
  name: string;
  verdict: string;
  win: string;
}

export interface ForecastData {
  fights: Array<FightRow>;
  chosen: string;
  settings: Settings;
  brief: Brief;
  is_working: boolean;
  is_stopped: boolean;
  round_name: string;
  tiles: Array<Tile>;
  bars: Array<Bar>;
  members: Array<MemberRow>;
  comparison: Comparison;
  not_modelled: Array<string>;
  tactics: Array<string>;
  sample: number | null;
  log: Array<string>;
}

export interface MemberRow {
  name: string;
  side: string;
  attack: string;
  down: string;
  dying: string;
  dead: string;
  fled: string;
  damage: number;
}

export interface OrdersData {
  fire: string;
  breaks: string;
  cover: string;
}

export interface Settings {
  metres: string;
  usual_metres: string;
  ambush: string;
  has_begun: boolean;
  party: OrdersData;
  opposition: OrdersData;
  covers: Array<string>;
  has_morale: boolean;
  stand_ins: Array<StandIn>;
  npcs: Array<string>;
  fights: number;
  fight_counts: Array<number>;
  seed: number;
}

export interface StandIn {
  name: string;
  npc: string;
  is_needed: boolean;
}

export interface TacticsData {
  has_foes: boolean;
  npc: string;
  can_finish: boolean;
  proposal: string;
  is_quick_action: boolean;
}

export interface Tile {
  label: string;
  chance: string;
  margin: string;
}

export interface Variation {
  label: string;
  win: string;
  margin: string;
  down: string;
  doomed: string;
}
