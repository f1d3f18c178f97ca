import { USES_ONLINE } from '#mode';
import { component, slotOf, type Component, type EventKind } from '../../core/ecs/index.ts';
import { fail } from '../../core/errors/index.ts';
import { EntitySchema, type Bag, type Entity, type Fields } from '../../core/schema/index.ts';
import { clientSideOf } from '../authority/index.ts';
import { needsSystem, on, type System, type Tick } from '../schedule/index.ts';
import { checkImmediate } from '../timers/index.ts';

/** Declares the component of a script or a sequence: the game's fields, and the engine's `own`. */
export function scripted<Own extends Fields>(name: string, fields: Fields, own: Own): Component<Own> {
  for (const field of Object.keys(own)) {
    if (field in fields)
      fail('schema-invalid', `"${name}" has a field "${field}", which the engine keeps there.`, 'Rename it.');
  }
  return needsSystem(name, component(name, { ...fields, ...own }));
}

/** Who hears an event: the holders that it names in a field, or all of them. */
export type Audience = 'named' | 'all';

/** A system that tells the active holders of a component of each event. An event that can name nobody is for all. */
export function telling(
  kind: Component<{}>,
  event: EventKind,
  audience: Audience,
  listener: (tick: Tick, data: Bag, entity: Entity) => void,
): System {
  if (!event?.schema) fail('script-invalid', `"${kind.name}" listens to no event.`, 'Check its import.');
  const { names, fields } = event.schema;
  const naming = audience === 'all' ? [] : names.filter((name) => fields[name] instanceof EntitySchema);
  const terms = [kind] as const;
  const tell: typeof listener = !USES_ONLINE
    ? listener
    : (tick, data, entity) =>
        clientSideOf(tick)?.predicts(slotOf(entity)) === false || listener(tick, data, entity);
  return on(`${kind.name}.${audience === 'all' ? 'onAny' : 'on'}(${event.name})`, event, (tick, data) => {
    if (naming.length === 0) return tick.each(terms, (_, entity) => tell(tick, data, entity));
    for (let i = 0; i < naming.length; i++) {
      const entity = data[naming[i]!] as Entity;
      const isRepeat = naming.findIndex((name) => data[name] === entity) < i;
      if (!isRepeat && tick.has(entity, kind) && tick.isActive(entity)) tell(tick, data, entity);
    }
  });
}

/** Refuses a misspelt hook, which would otherwise never run. */
export function checkHooks(owner: string, hooks: object, known: readonly string[]): void {
  if (typeof hooks === 'function')
    fail('script-invalid', `"${owner}" has a function in place of its hooks.`, 'Write { update(tick) {} }.');
  for (const [name, hook] of Object.entries(hooks)) {
    checkImmediate(`The ${name} of "${owner}"`, hook);
    if (known.includes(name) && typeof hook === 'function') continue;
    fail(
      'script-invalid',
      `"${owner}" has a "${name}" that is no hook.`,
      `Give functions named ${known.join(', ')}.`,
    );
  }
}
