import { DEVELOPMENT, USES_AREA_LIGHTS, USES_LAMPS } from '#mode';
import { describeEntity, Parent, Runs, SlotSet, type TrackedWorld } from '../../core/ecs/index.ts';
import type { Log } from '../../core/log/index.ts';
import { Mat4 } from '../../core/math/index.ts';
import { AreaLight, DirectionalLight, PointLight, SpotLight } from '../../sim/appearance/index.ts';
import { Transform3 } from '../../sim/transform/index.ts';
import { runsOfBoth, type Places } from '../posing/index.ts';
import { Watch } from '../render/index.ts';
import { Light } from './light.ts';

export interface LitWorld {
  readonly world: TrackedWorld;
  readonly places: Places;
}

interface Kind {
  readonly component: typeof DirectionalLight | typeof PointLight | typeof SpotLight | typeof AreaLight;
  readonly watch: Watch;
  readonly bySlot: Map<number, Light>;
  /** Where its lights are listed. */
  readonly list: Light[];
}

const matrix = /* @__PURE__ */ Mat4.create();
const runs = /* @__PURE__ */ new Runs();

/** The lights of one world, each read again only when it has changed or moved. */
export class WorldLights {
  /** Dark ones included. */
  readonly directionals: Light[] = [];
  readonly lamps: Light[] = [];
  readonly #lit: LitWorld;
  readonly #log: Log;
  readonly #kinds: readonly Kind[];
  readonly #changed = new SlotSet();

  constructor(lit: LitWorld, log: Log) {
    this.#lit = lit;
    this.#log = log;
    this.#kinds = [
      DirectionalLight,
      ...(USES_LAMPS ? [PointLight, SpotLight] : []),
      ...(USES_AREA_LIGHTS ? [AreaLight] : []),
    ].map((component) => ({
      component,
      watch: new Watch(lit.world, component),
      bySlot: new Map(),
      list: component === DirectionalLight ? this.directionals : this.lamps,
    }));
  }

  /** Returns whether any light may have changed. */
  update(): boolean {
    const changed = this.#changed;
    const anyCameOrWent = this.#kinds.some(({ watch }) => watch.changes.anyAddedOrRemoved);
    let anyChanged = false;
    const moved = this.#lit.places.staleMatrices();
    for (const kind of this.#kinds) {
      if (kind.watch.isEmpty && !kind.watch.changes.any) continue;
      kind.watch.drain(changed, true);
      changed.addRuns(runsOfBoth(moved, kind.watch.holders, runs));
      changed.runs(runs).forEachSlot((slot) => this.#read(kind, slot));
      anyChanged ||= runs.length > 0;
      changed.clear();
    }
    moved.clear();
    if (!anyCameOrWent) return anyChanged;
    this.directionals.length = this.lamps.length = 0;
    for (const { watch, bySlot, list } of this.#kinds)
      watch.holders.runs(runs).forEachSlot((slot) => list.push(bySlot.get(slot)!));
    return true;
  }

  stop(): void {
    for (const { watch } of this.#kinds) watch.stop();
  }

  #read({ component, watch, bySlot }: Kind, slot: number): void {
    if (!watch.holders.has(slot)) return void bySlot.delete(slot);
    const { world, places } = this.#lit;
    const entity = world.entityAt(slot);
    let light = bySlot.get(slot);
    if (!light) bySlot.set(slot, (light = new Light()));
    // It is asked for even if it isn't used, since `staleMatrices` tells only of those that were.
    places.matrixOf(entity, matrix);
    const isPosed =
      component !== DirectionalLight || world.has(entity, Transform3) || world.has(entity, Parent);
    if (DEVELOPMENT && component === SpotLight) {
      const { innerAngle, outerAngle } = world.get(entity, SpotLight);
      if (Math.max(innerAngle, outerAngle) > Math.PI / 2)
        this.#log.warnOnce(
          'A SpotLight has an angle of more than π / 2. Give radians from its axis: multiply degrees by PI / 180.',
          { code: 'light-angle', entity: describeEntity(entity) },
        );
    }
    if (light.set(world.get(entity, component), isPosed ? matrix : undefined) || !DEVELOPMENT) return;
    this.#log.warnOnce(
      'A light is left out. Give it finite fields, a finite pose, and a scale other than 0.',
      {
        code: 'light-invalid',
        entity: describeEntity(entity),
      },
    );
  }
}
