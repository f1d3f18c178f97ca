import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  childOf,
  component,
  copy,
  maybe,
  Parent,
  slotOf,
  tag,
  without,
  World,
  write,
} from '../../../src/core/ecs/index.ts';
import { integer, list, number, string } from '../../../src/core/schema/index.ts';

// The kinds differ in row size, so with these gaps between slots each changes layout at its own time.
const A = component('A', { n: integer() });
const B = component('B', {
  n: integer(),
  label: string('b'),
  ...Object.fromEntries([...'pqrstuvw'].map((f) => [f, number()])),
});
const C = component('C', { n: integer(), log: list(integer()) });
const T = tag('T');
const KINDS = [A, B, C, T];

/** The plainest world that could work: a list of slots, each null or an object of components. */
class Model {
  slots = [];
  /** Freed in the running system, and not yet free to take. */
  held = new Set();
  attachments = 0;

  living = () => this.slots.filter(Boolean);

  spawn(handle) {
    let slot = 0;
    while (this.slots[slot] || this.held.has(slot)) slot++;
    return (this.slots[slot] = { handle, slot, parent: null, parts: {} });
  }

  despawn(entity) {
    for (const child of this.childrenOf(entity)) this.despawn(child);
    this.slots[entity.slot] = null;
    this.held.add(entity.slot);
  }

  childrenOf = (entity) =>
    this.living()
      .filter(({ parent }) => parent === entity.slot)
      .toSorted((a, b) => a.order - b.order);
  isAbove = (a, b) => a === b || (b.parent !== null && this.isAbove(a, this.slots[b.parent]));
  matching = (all, none) =>
    this.living().filter(({ parts }) => all.every((k) => parts[k.name]) && !none.some((k) => parts[k.name]));
}

function add(world, entity, kind, n) {
  world.add(entity.handle, kind === T ? T : kind({ n }));
  entity.parts[kind.name] = kind === T ? {} : { n, ...(kind === C && { log: [] }) };
}

const EDITS = {
  spawn(world, model, { kind, n, many }) {
    for (let i = 0; i < (many ? 90 : 1); i++) {
      const entity = model.spawn(world.spawn());
      expect(slotOf(entity.handle)).toBe(entity.slot);
      if (!many || n % 4 === 0) add(world, entity, kind, n);
    }
  },
  despawn(world, model, { entity }) {
    world.despawn(entity.handle);
    model.despawn(entity);
  },
  add: (world, _, { entity, kind, n }) => add(world, entity, kind, n),
  remove(world, _, { entity, kind }) {
    expect(world.remove(entity.handle, kind)).toBe(kind.name in entity.parts);
    delete entity.parts[kind.name];
  },
  append(world, _, { entity, n }) {
    if (!entity.parts.C) add(world, entity, C, n);
    world.write(entity.handle, C).log.push(n);
    entity.parts.C.log.push(n);
  },
  attach(world, model, { entity, other }) {
    if (model.isAbove(entity, other)) {
      world.remove(entity.handle, Parent);
      entity.parent = null;
    } else {
      world.add(entity.handle, childOf(other.handle));
      Object.assign(entity, { parent: other.slot, order: model.attachments++ });
    }
  },
};

function edit(world, model, step) {
  const living = model.living();
  const [entity, other] = [living[step.a % living.length], living[step.b % living.length]];
  if (entity || step.edit === 'spawn') EDITS[step.edit](world, model, { ...step, entity, other });
}

/** Makes the step's edits from inside a query's loop, one at each entity. */
function loop(world, model, { kind, edits }) {
  const [needed, excluded] = kind === T ? [A, [T]] : [kind, []];
  const due = model.matching([needed], excluded);
  const stillDue = (entity) => model.matching([needed], excluded).includes(entity);
  const pending = [...edits];
  world.each([write(needed), ...excluded.map(without), maybe(B)], (part, b, handle) => {
    while (!stillDue(due[0])) due.shift();
    const entity = due.shift();
    expect([handle, b?.n]).toEqual([entity.handle, entity.parts.B?.n]);
    if (pending.length > 0) edit(world, model, pending.pop());
    part.n++;
    if (entity.parts[needed.name]) entity.parts[needed.name].n++;
  });
  expect(due.filter(stillDue)).toEqual([]);
}

function expectAgreement(world, model) {
  const part = (handle, kind) => {
    const { n, log } = world.has(handle, kind) && kind !== T ? copy(world.get(handle, kind)) : {};
    return world.has(handle, kind) ? { n, log } : undefined;
  };
  const partsOf = (handle) => Object.fromEntries(KINDS.map((kind) => [kind.name, part(handle, kind)]));
  const actual = world.all([]).map((handle) => [handle, partsOf(handle), world.parentOf(handle)]);
  expect(actual).toEqual(
    model.living().map(({ handle, parts, parent }) => [handle, parts, model.slots[parent]?.handle ?? null]),
  );
  for (const parent of new Set(
    model
      .living()
      .map((entity) => model.slots[entity.parent])
      .filter(Boolean),
  )) {
    expect(world.childrenOf(parent.handle)).toEqual(model.childrenOf(parent).map(({ handle }) => handle));
  }
  for (const [all, none] of [
    [[A], []],
    [[A, B], []],
    [[C], [T]],
    [[T], [A, B]],
    [[], [B]],
  ]) {
    expect(world.all([...all, ...none.map(without)])).toEqual(
      model.matching(all, none).map(({ handle }) => handle),
    );
  }
}

const edits = fc.record({
  edit: fc.constantFrom('spawn', 'despawn', 'add', 'add', 'add', 'remove', 'append', 'attach'),
  kind: fc.constantFrom(...KINDS),
  a: fc.nat(),
  b: fc.nat(),
  n: fc.nat(99),
  many: fc.boolean(),
});
const steps = fc.record({
  step: fc.constantFrom('edit', 'edit', 'edit', 'loop', 'loop', 'save', 'restore', 'fork', 'tidy', 'pin'),
  kind: fc.constantFrom(...KINDS),
  edits: fc.array(edits, { minLength: 1, maxLength: 8 }),
});

it('a world agrees with a plain model through edits, loops, restores and forks', () => {
  const layouts = new Set();
  fc.assert(
    fc.property(fc.array(steps, { minLength: 10, maxLength: 30 }), (script) => {
      let world = new World();
      const model = new Model();
      let saved;
      for (const step of script) {
        if (step.step === 'edit') world.transact(() => step.edits.forEach((one) => edit(world, model, one)));
        if (step.step === 'loop') world.transact(() => loop(world, model, step));
        if (step.step === 'save')
          saved = [world.snapshot(saved?.[0]), structuredClone(model.slots), world.hash()];
        if (step.step === 'restore' && saved) {
          world.restore(saved[0]);
          model.slots = structuredClone(saved[1]);
          expect(world.hash()).toBe(saved[2]);
        }
        if (step.step === 'fork') world = world.fork();
        if (step.step === 'tidy') world.storage.tidy();
        if (step.step === 'pin' && step.kind === C) world.columnsOf(C);
        model.held.clear();
        layouts.add(world.storage.store(B).rowBySlot ? 'packed' : 'direct');
      }
      expectAgreement(world, model);
    }),
    { seed: 7, numRuns: 120 },
  );
  expect(layouts).toEqual(new Set(['direct', 'packed']));
});
