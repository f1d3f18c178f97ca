import type { AssetHandle } from '../../core/assets/index.ts';
import { Runs, slotOf, SlotSet, type Changes } from '../../core/ecs/index.ts';
import type { ModelData } from '../../core/formats/index.ts';
import { AnimationLayer, Animator, BoneOverride, Mix, mixOf } from '../../sim/animation/index.ts';
import { Model } from '../../sim/appearance/index.ts';
import { Watch } from '../render/index.ts';
import { Puppet } from './puppet.ts';
import { repertoireOf } from './repertoire.ts';
import type { Posing } from './source.ts';

const mix = /* @__PURE__ */ new Mix();

/** A world's animated models. */
export class Puppets {
  readonly #posing: Posing;
  readonly #animators: Watch;
  readonly #models: Watch;
  readonly #bones: Watch;
  readonly #layers: Changes;
  /** By the slot of the root. */
  readonly #puppets = new Map<number, Puppet>();
  /** Roots whose model is there for the view but not yet for the rules, of which nothing gives notice. */
  readonly #waiting = new Set<number>();
  readonly #stale = new SlotSet();
  #anyStale = false;
  #mayPlayOtherwise = false;
  readonly #clock;
  readonly #runs = new Runs();

  constructor(posing: Posing) {
    const { world, source } = (this.#posing = posing);
    this.#animators = new Watch(world, Animator);
    this.#models = new Watch(world, Model);
    this.#bones = new Watch(world, BoneOverride);
    this.#layers = world.track(AnimationLayer);
    this.#clock = {
      read: (handle: AssetHandle): unknown => source.read(handle),
      tick: -1,
      lag: 0,
    };
  }

  /** `anyJumped` says whether a parent may have changed, as a layer's can. */
  sync(anyJumped: boolean): void {
    const { changes } = this.#animators;
    this.#anyStale ||= changes.anyAddedOrRemoved || this.#models.changes.any;
    this.#mayPlayOtherwise ||= changes.any || this.#layers.any || anyJumped;
    this.#animators.drain(this.#stale, false);
    this.#models.drain(this.#stale, true);
    this.#layers.clear();
    this.#posing.motion.noteWrites(this.#bones);
  }

  noteAsset(handle: AssetHandle): void {
    const { world } = this.#posing;
    for (const root of world.all([Animator, Model])) {
      if (world.get(root, Model).model !== handle) continue;
      this.#stale.add(slotOf(root));
      this.#anyStale = true;
    }
  }

  /** Poses each whose clips or nodes have changed, and tells `Motion` which nodes that moves. */
  refresh(): void {
    const { world, source, motion } = this.#posing;
    const clock = this.#clock;
    const tick = source.tick();
    const mayPlayOtherwise = this.#mayPlayOtherwise || clock.tick !== tick || clock.lag !== motion.lag;
    if (mayPlayOtherwise) for (const slot of this.#waiting) this.#cast(slot);
    if (this.#anyStale) {
      this.#stale.runs(this.#runs).forEachSlot((slot) => this.#cast(slot));
      this.#stale.clear();
    }
    if (!mayPlayOtherwise && !this.#anyStale && !motion.anyChanged) return;
    this.#mayPlayOtherwise = this.#anyStale = false;
    clock.tick = tick;
    clock.lag = motion.lag;
    for (const puppet of this.#puppets.values()) {
      if (!puppet.follow(motion.changed) && !mayPlayOtherwise) continue;
      try {
        mixOf(world, puppet.root, clock, mix);
      } catch {
        // Its model has been unloaded.
        mix.count = 0;
      }
      puppet.show(mix);
    }
  }

  stop(): void {
    for (const watch of [this.#animators, this.#models, this.#bones, this.#layers]) watch.stop();
  }

  /** Gives the slot the puppet that it should have, if any. */
  #cast(slot: number): void {
    const { world, source } = this.#posing;
    const old = this.#puppets.get(slot);
    const root = this.#animators.holders.has(slot) ? world.entityAt(slot) : null;
    const { model, nodes = [] } = world.find(root, Model) ?? {};
    const cooked = model && source.model(model);
    const data = cooked && this.#dataOf(model);
    if (cooked && !data) this.#waiting.add(slot);
    else this.#waiting.delete(slot);
    if (data && old?.root === root && old.matches(nodes, repertoireOf(cooked), data)) return;
    old?.release();
    if (data) this.#puppets.set(slot, new Puppet(this.#posing, root!, nodes, repertoireOf(cooked), data));
    else this.#puppets.delete(slot);
  }

  #dataOf(model: AssetHandle): ModelData | undefined {
    try {
      return this.#posing.source.read(model) as ModelData;
    } catch {
      return undefined;
    }
  }
}
