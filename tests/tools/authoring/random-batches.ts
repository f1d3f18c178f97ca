import { Random } from '../../../src/core/math/index.ts';

export const randomFrom = (seed) => new Random(seed);

/** Components' fields, each with a way to draw a value. `anyId()` gives the id of some entity in the file. */
export const COMPONENTS = {
  Transform2: { x: (random) => random.integer(-9, 9), y: (random) => random.range(-1, 1) },
  Lever: {
    opens: (_, anyId) => anyId(),
    pull: (random) => ({
      notches: [1, 2, 3].slice(random.integer(0, 3)),
      label: random.pick(['', 'a "b": // c']),
    }),
  },
  Rusty: {},
};

/**
 * A batch for a scene or prefab that is open. Most are sound; some are refused, as when a later operation names what an
 * earlier one removed. `prefabs` are the inner paths of each prefab that may be placed, by its name.
 */
export function randomBatch(
  random,
  workspace,
  file,
  { components = COMPONENTS, prefabs = {}, most = 24 } = {},
) {
  const document = workspace.entities(file);
  const { entities } = document;
  const anyEntity = () => (entities.length === 0 ? { id: 'nobody' } : random.pick(entities));
  const anyId = () => anyEntity().id;
  const anyPath = () => {
    const { id, prefab } = anyEntity();
    return prefabs[prefab]?.length > 0 && random.chance(0.6) ? `${id}/${random.pick(prefabs[prefab])}` : id;
  };
  const anyParent = () =>
    document.kind === 'scene' && (entities.length === 0 || random.chance(0.3)) ? null : anyPath();
  const anyComponent = () => random.pick(Object.keys(components));
  const fieldsOf = (name) =>
    Object.fromEntries(
      Object.entries(components[name])
        .filter(() => random.chance(0.7))
        .map(([field, draw]) => [field, draw(random, anyId)]),
    );
  const placeUnder = (parent) =>
    random.chance(0.3) ? {} : { before: random.pick([...document.childrenOf(parent), null]) };
  const set = (id, path, value) => ({ op: 'set', file, id, path, ...(value !== undefined && { value }) });

  const insert = () => {
    const [parent, name] = [anyParent(), anyComponent()];
    const entity = { id: random.integer(0, 2 ** 30).toString(32), [name]: fieldsOf(name) };
    if (parent !== null) entity.parent = parent;
    if (Object.keys(prefabs).length > 0 && random.chance(0.3))
      entity.prefab = random.pick(Object.keys(prefabs));
    return { op: 'insert', file, entity, ...placeUnder(parent) };
  };
  const remove = () => ({ op: 'remove', file, id: anyId() });
  const grow = entities.length < most ? insert : remove;
  const kinds = [
    grow,
    grow,
    grow,
    remove,
    () => {
      const parent = anyParent();
      return { op: 'move', file, id: anyId(), parent, ...placeUnder(parent) };
    },
    () => set(anyPath(), ['name'], random.pick(['door', 'é\n<b>', undefined])),
    () => set(anyPath(), ['active'], random.pick([false, true, undefined])),
    () => set(anyId(), ['group'], document.kind === 'scene' ? random.pick(['ambush', undefined]) : undefined),
    () => set(anyPath(), [anyComponent()], random.pick([null, undefined, undefined])),
    () => {
      const name = anyComponent();
      return set(anyPath(), [name], fieldsOf(name));
    },
    ...Array.from({ length: 3 }, () => () => {
      const name = anyComponent();
      const [field, value] = Object.entries(fieldsOf(name)).at(-1) ?? [];
      return field
        ? set(anyPath(), [name, field], random.chance(0.8) ? value : undefined)
        : set(anyPath(), [name], {});
    }),
  ];
  return batchOf(random, () => random.pick(kinds)());
}

/** The same for any other JSON file. */
export function randomJsonBatch(random, workspace, file) {
  const anyValue = (depth = 0) => {
    const items = () => Array.from({ length: random.integer(0, 3) }, () => anyValue(depth + 1));
    if (depth > 1 || random.chance(0.5)) return random.pick([0, 1, -2.5, true, null, '', '*/ //']);
    return random.chance(0.5) ? items() : Object.fromEntries(items().map((item) => [anyKey(), item]));
  };
  const anyKey = () => random.pick(['a', 'id', 'z', '7', '__proto__', 'toString']);
  return batchOf(random, () => {
    const path = [];
    let holder;
    let value = workspace.data(file).value;
    do {
      holder = value;
      const keys = Array.isArray(holder)
        ? [...holder.keys(), holder.length]
        : [...Object.keys(holder ?? {}), anyKey()];
      path.push(random.pick(keys));
      value = workspace.data(file).at(path);
    } while ((value === undefined || typeof value === 'object') && random.chance(value ? 0.85 : 0.2));
    if (!Array.isArray(holder) || random.chance(0.5))
      return { op: 'setJson', file, path, ...(random.chance(0.8) && { value: anyValue() }) };
    const index = path.pop();
    const insert = Array.from({ length: random.integer(0, 2) }, () => anyValue());
    return { op: 'spliceJson', file, path, index, remove: random.integer(0, holder.length - index), insert };
  });
}

function batchOf(random, draw) {
  const operations = Array.from({ length: random.pick([1, 1, 2, 4]) }, draw);
  return { name: `Edit ${random.integer(0, 999)}`, operations, ...(random.chance(0.3) && { merge: 'drag' }) };
}

/** Whether the batch was taken. Only a refusal is let pass, and no other error. */
export function tryBatch(workspace, batch) {
  try {
    workspace.apply(batch);
    return true;
  } catch (thrown) {
    if (thrown.name !== 'TickwrightError') throw thrown;
    return false;
  }
}
