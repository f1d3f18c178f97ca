import { childOf, type Addition, type WorldWriter } from '../../core/ecs/index.ts';
import { REFERENCE_BIAS, type Part, type TemplateNode } from '../../core/formats/index.ts';
import { Intake, type Entity } from '../../core/schema/index.ts';

/** Turns a template's references into one instance's handles, once all its entities are there. */
export class Linker extends Intake {
  readonly #entityAt: (index: number) => Entity | null;
  #holder = 0;

  constructor(entityAt: (index: number) => Entity | null) {
    super('A reference in a scene');
    this.#entityAt = entityAt;
  }

  link({ component, values }: Part, holder: number): Addition {
    this.#holder = holder;
    return { component, values: component.schema.accept(values, this) };
  }

  override entity(reference: number): number | null {
    return this.#entityAt(this.#holder + reference - REFERENCE_BIAS);
  }
}

/** Spawns a node with all that needs no other entity. `mark` says where it came from. */
export function spawnNode(
  world: WorldWriter,
  node: TemplateNode,
  parent: Entity | null,
  mark: Addition,
): Entity {
  const entity = world.spawn(mark);
  for (const part of node.parts) if (!part.linked) world.add(entity, part);
  if (parent !== null) world.add(entity, childOf(parent));
  if (!node.active) world.setActive(entity, false);
  return entity;
}
