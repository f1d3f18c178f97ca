/** The little of Node that is used here. This layer has neither its types nor a browser's. */
interface Platform {
  readonly URL: new (address: string) => object;
  readonly process?: { getBuiltinModule?(name: 'node:fs'): { readFileSync(file: object): Uint8Array } };
}

/**
 * The bytes at a `file:` address under Node, as a `Buffer`, whose `toString` decodes them. It is undefined in a
 * browser, whose bundle must not import `node:fs`.
 */
export function readFromDisk(address: string): Uint8Array | undefined {
  const platform = globalThis as unknown as Platform;
  return platform.process?.getBuiltinModule?.('node:fs').readFileSync(new platform.URL(address));
}
