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
