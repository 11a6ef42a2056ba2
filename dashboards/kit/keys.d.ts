// The types of keys.js.
type Handler = (event: KeyboardEvent) => unknown;

export function bindKeys(element: Element, find: (name: string) => Handler | undefined): () => void;
