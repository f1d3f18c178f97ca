import { Parent, type Changes } from '../../core/ecs/index.ts';
import { Color } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Outline } from '../../sim/appearance/index.ts';
import type { MeshStage } from '../meshes/index.ts';
import { Table } from '../render/index.ts';

/** As `Outline` allows. */
const WIDEST = 16;
const STYLE_TEXELS = 3;

/** Finds the entities that have an `Outline`, or whose nearest ancestor with one gives them its own. */
export class Wearers {
  /** For each `Outline`: its colour and its hidden colour, both premultiplied, and its width. */
  readonly styles: Table = new Table('outline styles');
  /** By stage: each entity's first texel there. It is replaced when any of that changes. */
  byStage: readonly ReadonlyMap<Entity, number>[] = [];
  /** Of all the styles. At 0 there is nothing to draw. */
  widest = 0;
  readonly #stages: readonly MeshStage[];
  readonly #changes: Changes[] = [];

  constructor(stages: readonly MeshStage[]) {
    this.#stages = stages;
  }

  update(): void {
    const stages = this.#stages;
    const changes = this.#changes;
    const isKnown = changes.length === stages.length * 2;
    for (const { world } of stages.slice(changes.length / 2))
      changes.push(world.track(Outline), world.track(Parent));
    if (isKnown && !changes.some(({ any }) => any)) return;
    for (const each of changes) each.clear();
    this.styles.count = this.widest = 0;
    const found = stages.map((stage) => this.#read(stage));
    this.styles.touch(0, this.styles.count);
    // A line that only pulses or changes colour leaves the choice of meshes as it is.
    if (!found.every((wearers, stage) => isSame(wearers, this.byStage[stage]))) this.byStage = found;
  }

  destroy(): void {
    for (const each of this.#changes) each.stop();
    this.styles.release();
  }

  #read({ world }: MeshStage): Map<Entity, number> {
    const { styles } = this;
    const wearers = new Map<Entity, number>();
    world.runs([Outline]).forEachSlot((slot) => {
      const root = world.entityAt(slot);
      const { color, hiddenColor, width: given } = world.get(root, Outline);
      const width = Math.min(given, WIDEST);
      if (!(width > 0)) return;
      styles.reserve(STYLE_TEXELS);
      styles.floats.set([...premultiplied(color), ...premultiplied(hiddenColor), width], styles.count * 4);
      const waiting = [root];
      for (const entity of waiting) {
        wearers.set(entity, styles.count);
        for (const child of world.childrenOf(entity)) if (!world.has(child, Outline)) waiting.push(child);
      }
      styles.count += STYLE_TEXELS;
      this.widest = Math.max(this.widest, width);
    });
    return wearers;
  }
}

function premultiplied(color: Readonly<Color>): number[] {
  const { r, g, b, a } = Color.toLinear(color);
  return [r * a, g * a, b * a, a];
}

function isSame(one: ReadonlyMap<Entity, number>, other: ReadonlyMap<Entity, number> | undefined): boolean {
  return one.size === other?.size && [...one].every(([entity, style]) => other.get(entity) === style);
}
