// The types of kit.js, which says what each part does.
import type { Child } from "./dom.js";

export type { Child, Described, Props } from "./dom.js";
export { h } from "./dom.js";
export { toast } from "./notices.js";

/** `Data` is what the panel's `draw` returns, and `Local` the state that the page keeps for itself. */
export interface Ui<Data = unknown, Local = Record<string, any>> {
  readonly data: Data;
  element: HTMLElement;
  model: { on(event: string, listener: () => void): void; send(message: object): void };
  local: Partial<Local>;
  keys: Record<string, (event: KeyboardEvent) => unknown>;
  send(command: string, args?: object): void;
  upload(command: string, file: File, args?: object): Promise<void>;
  set(changes: Partial<Local>): void;
  on(event: string, listener: (data: any, buffers: DataView<ArrayBuffer>[]) => unknown): void;
}

export const page: { version: number | null; connected: boolean; undo: (() => void) | null };

export function panel<Data, Local = Record<string, any>>(
  view: (data: Data, ui: Ui<Data, Local>) => Child,
  setup?: (ui: Ui<Data, Local>) => unknown,
): object;
