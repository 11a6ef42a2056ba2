// The types of controls.js.
import type { Child, Described, Props } from "./dom.js";

type Click = ((event: MouseEvent) => unknown) | null;
type Value = string | number | null | undefined;

export function minus(text: string | number): string;
export function signed(number: number): string;
export function button(label: Child, onclick: Click, props?: Props): Described;
export function iconButton(icon: Child, label: string, onclick: Click, props?: Props): Described;
export function chip(label: Child, pressed: boolean | undefined, onclick: Click, props?: Props): Described;
export function field(label: Child, control: Child, props?: Props): Described;
export function input(value: Value, changed: (text: string) => unknown, props?: Props): Described;
export function prompt(label: string, submit: (text: string, box: HTMLInputElement) => unknown, props?: Props): Described;
export function select(
  options: readonly (Value | readonly Value[])[],
  value: Value,
  changed: (value: string) => unknown,
  props?: Props,
): Described;
export function checkbox(label: Child, checked: boolean, changed: (on: boolean) => unknown, props?: Props): Described;
export function filePicker(label: Child, chosen: (file: File) => unknown, props?: Props): Described;
export function dialog(title: string, close: () => unknown, ...body: Child[]): Described;
export function icon(name: string, filled?: boolean): Described;
