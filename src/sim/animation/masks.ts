import type { Rig } from './rig.ts';

type Names = readonly string[];

const keys = /* @__PURE__ */ new WeakMap<Names, string>();
const masks = /* @__PURE__ */ new WeakMap<Rig, Map<string, Map<string, Uint8Array>>>();

/**
 * For each node, 1 if it lies in a branch that `only` names and not, more nearly, in one that `except` does.
 * Null stands for all. Equal lists give the same array.
 */
export function maskOf(rig: Rig, only: Names, except: Names): Uint8Array | null {
  if (only.length + except.length === 0) return null;
  let byOnly = masks.get(rig);
  if (!byOnly) masks.set(rig, (byOnly = new Map()));
  let byExcept = byOnly.get(keyOf(only));
  if (!byExcept) byOnly.set(keyOf(only), (byExcept = new Map()));
  let mask = byExcept.get(keyOf(except));
  if (!mask) byExcept.set(keyOf(except), (mask = build(rig, only, except)));
  return mask;
}

function keyOf(names: Names): string {
  let key = keys.get(names);
  if (key !== undefined) return key;
  key = JSON.stringify(names);
  // A list that is being written may yet change.
  if (Object.isFrozen(names)) keys.set(names, key);
  return key;
}

function build({ nodes }: Rig, only: Names, except: Names): Uint8Array {
  const mask = new Uint8Array(nodes.reduce((count, { index }) => Math.max(count, index + 1), 0));
  for (const { index, name, parent } of nodes) {
    const inherited = parent < 0 ? only.length === 0 : mask[parent] === 1;
    mask[index] = Number(!except.includes(name!) && (inherited || only.includes(name!)));
  }
  return mask;
}
