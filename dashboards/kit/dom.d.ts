// The types of dom.js.

/** An element as `h` describes it. */
export interface Described {
  tag: string;
  props: Props;
  children: Child[];
}

/** Null, undefined, false and "" draw nothing. */
export type Child = Described | string | number | false | null | undefined | readonly Child[];

/** Attributes and on-handlers. */
export interface Props {
  [attribute: string]: unknown;
  [handler: `on${string}`]: ((event: any) => unknown) | false | null | undefined;
  mounted?: (element: any) => unknown;
}

export function h(selector: string, props?: Props | Child, ...children: Child[]): Described;
export function patch(parent: Element, children: Child): void;
