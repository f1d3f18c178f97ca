import type { Storage } from './index.ts';

/** Lasts as long as the object does. */
export function memoryStorage(): Storage {
  const held = new Map<string, Map<string, Uint8Array>>();
  let written = 0;
  return {
    persistent: false,
    async append(key, bytes) {
      const revision = String(++written);
      held.set(key, (held.get(key) ?? new Map()).set(revision, new Uint8Array(bytes)));
      return revision;
    },
    keys: async () => [...held.keys()],
    revisions: async (key) => [...(held.get(key)?.keys() ?? [])].reverse(),
    read: async (key, revision) => held.get(key)?.get(revision)?.slice(),
    async discard(key, revision) {
      if (revision !== undefined) held.get(key)?.delete(revision);
      if (revision === undefined || held.get(key)?.size === 0) held.delete(key);
    },
  };
}
