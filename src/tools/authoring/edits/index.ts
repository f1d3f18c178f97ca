// Each of these reads a preview and gives a batch, and changes nothing itself.

export { add, addAssets, canAdd, instantiate } from './add.ts';
export { mend, remove, rename, reorder, reparent, setActive, wrap } from './arrange.ts';
export { copy, duplicate, paste } from './copies.ts';
export { applyOverrides, overridesOf, prefabFileOf, revertOverrides } from './overrides.ts';
export { createPrefab, prefabNameProblem, unpack } from './prefabs.ts';
export { set } from './set.ts';
