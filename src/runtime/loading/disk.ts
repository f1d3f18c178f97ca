/** The bytes at a `file:` address under Node, and undefined in a browser, whose bundle must not import `node:fs`. */
export function readFromDisk(address: string): Buffer | undefined {
  return globalThis.process?.getBuiltinModule?.('node:fs').readFileSync(new URL(address));
}
