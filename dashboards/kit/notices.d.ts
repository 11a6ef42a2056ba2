// The types of notices.js.
export function toast(notice: { text: string; error?: boolean; undo?: (() => void) | null }): void;
export function download(name: string, bytes: BlobPart, mime: string): void;
