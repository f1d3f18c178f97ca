// A template's components may refer to its other nodes, as a model does to its bones. A client makes those
// components itself, so it needs the ids of their targets. Usually they lie as far from the holder's as the nodes do.

import type { Addition, Component, World } from '../../core/ecs/index.ts';
import { REFERENCE_BIAS } from '../../core/formats/index.ts';
import { Intake, type Bag, type Entity } from '../../core/schema/index.ts';
import type { Origin } from './origins.ts';
import { NO_LINK } from './parts.ts';

/** Walks a template's value and the entity's own side by side. */
class Surveyor extends Intake {
  actual: unknown;
  readonly found: { readonly expected: number; readonly target: unknown }[] = [];

  override part<Value>(
    key: string | number,
    schema: { accept(input: unknown, intake: Intake): Value },
    input: unknown,
  ): Value {
    const outer = this.actual;
    this.actual =
      outer instanceof Map ? (key === 'key' ? null : outer.get(key)) : (outer as Bag | null)?.[key];
    const value = super.part(key, schema, input);
    this.actual = outer;
    return value;
  }

  override entity(reference: number): number {
    this.found.push({ expected: reference - REFERENCE_BIAS, target: this.actual });
    return reference;
  }
}

/** One link for each reference in the node, or undefined if all are as usual. */
export function linksOf(world: World, entity: Entity, { node }: Origin): number[] | undefined {
  if (!node?.parts.some(({ linked }) => linked)) return undefined;
  const surveyor = new Surveyor('A reference');
  for (const { component, values, linked } of node.parts) {
    if (!linked) continue;
    surveyor.actual = world.find(entity, component as Component);
    component.schema.accept(values, surveyor);
  }
  const links = surveyor.found.map(({ target }) => (typeof target === 'number' ? target - entity : NO_LINK));
  return links.every((link, i) => link === surveyor.found[i]!.expected) ? undefined : links;
}

/** The node's components that hold references, each of which `follow` turns into an entity. */
export function linkedParts(
  { node }: Origin,
  links: readonly number[],
  follow: (link: number) => Entity | null,
): Addition[] {
  const linked = node?.parts.filter((part) => part.linked) ?? [];
  if (linked.length === 0) return linked;
  let next = 0;
  const intake = new Intake('A reference');
  intake.entity = (reference) => follow(links[next++] ?? reference - REFERENCE_BIAS);
  return linked.map(({ component, values }) => ({
    component,
    values: component.schema.accept(values, intake),
  }));
}
