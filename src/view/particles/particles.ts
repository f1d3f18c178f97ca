import { DEVELOPMENT } from '#mode';
import type { AssetHandle } from '../../core/assets/index.ts';
import type { EventKind } from '../../core/ecs/index.ts';
import type { EmittedEvent } from '../../sim/simulation/index.ts';
import type { Attachment, Hooks } from '../features/index.ts';
import { Births } from './births.ts';
import { Bursts, type BurstOptions } from './bursts.ts';
import { Effects } from './effects.ts';
import { FlatParticles } from './flat.ts';
import { Looks } from './looks.ts';
import { Nursery } from './nursery.ts';
import { rankIn, type ParticleShaders } from './shaders.ts';
import type { Simulator } from './simulator.ts';
import { SolidParticles } from './solid.ts';
import { Timeline } from './timeline.ts';

/** A seek runs no more of the game than this to find out what its particles are doing. */
const LONGEST_RUN_UP = 10;

/** Plays an effect for each event of a kind. */
export interface Trigger {
  readonly event: EventKind;
  readonly effect: AssetHandle<'emitter'>;
  readonly place: (data: never) => BurstOptions | undefined;
}

/** All of one view's particles. */
export class Particles implements Hooks {
  readonly births: Births;
  readonly triggers: Set<Trigger> = new Set();
  readonly #around: Attachment;
  readonly #tickRate: number;
  readonly #effects: Effects;
  readonly #looks: Looks;
  readonly #bursts: Bursts;
  /** Apart from the others, so that each of these has one seed whether or not listeners heard its tick. */
  readonly #triggered: Bursts;
  readonly #game: Timeline;
  readonly #own: Timeline;
  readonly #flat: FlatParticles;
  readonly #solid: SolidParticles | undefined;
  readonly #simulator: Simulator | undefined;
  /** The picture shows the last tick itself, whatever `alpha` is. */
  #isHeld = true;
  /** A tick has run since the last frame. */
  #hasTicked = false;

  constructor(around: Attachment, shaders: ParticleShaders) {
    const { frame, renderer, assets, log, solids } = around;
    const { tickRate, manifest } = frame.host.project;
    const births = (this.births = new Births(log));
    const parts = { effects: new Effects(assets), nursery: new Nursery(births, tickRate), tickRate, log };
    this.#around = around;
    this.#tickRate = tickRate;
    this.#effects = parts.effects;
    this.#looks = new Looks(renderer);
    this.#bursts = new Bursts(parts);
    this.#triggered = new Bursts(parts);
    this.#game = new Timeline(renderer.stages[0]!.world, true, parts);
    this.#own = new Timeline(renderer.stages[1]!.world, false, parts);
    const { stepping } = shaders;
    const simulator = (this.#simulator = stepping && new stepping.Simulator(stepping, births, log));
    const timelines = [this.#game, this.#own];
    const supply = { renderer, births, looks: this.#looks, timelines, tickRate, simulator };
    const rank = manifest ? rankIn(manifest) : 0;
    this.#flat = new FlatParticles(supply, shaders.ranks);
    // Now, and not in the frame of the first spark.
    if (solids) solids.guests.push((this.#solid = new SolidParticles(supply, shaders, solids.stages, rank)));
    else for (let each = 0; each <= Math.min(rank, 1); each++) this.#flat.pipelineOf(0, each);
    if (rank > 0) simulator?.warm(renderer.device);
    this.cut();
  }

  get runUp(): number {
    const seconds = this.#effects.memoryOf(this.#around.frame.host.project.manifest);
    return Math.ceil(Math.min(seconds, LONGEST_RUN_UP) * this.#tickRate) + 1;
  }

  burst(effect: AssetHandle<'emitter'>, options: BurstOptions): void {
    const { heardAt, tick, time } = this.#around.frame;
    const isGames = options.clock ? options.clock === 'game' : heardAt !== undefined;
    // What happens in a tick is drawn from that tick's beginning.
    const source = this.#bursts.make(
      effect,
      options,
      isGames ? (heardAt ?? tick) - 1 : time * this.#tickRate,
    );
    if (!source) return;
    source.comesBack = false;
    (isGames ? this.#game : this.#own).add(source);
  }

  fire({ effect, place }: Trigger, data: object, tick: number): void {
    const options = place(data as never);
    const source = options && this.#triggered.make(effect, options, tick - 1);
    if (source) this.#game.add(source);
  }

  afterTick(events: readonly EmittedEvent[]): void {
    const { tick } = this.#around.frame;
    this.#isHeld = false;
    this.#hasTicked = true;
    if (tick === this.#game.time + 1) this.#game.observe(tick);
    else this.#jump(false);
    for (const trigger of this.triggers)
      for (const { kind, data } of events) if (kind === trigger.event) this.fire(trigger, data, tick);
  }

  retrace(events?: readonly EmittedEvent[]): void {
    if (events) this.afterTick(events);
    else this.#jump(true);
  }

  hold(): void {
    this.#isHeld = true;
  }

  cut(): void {
    this.#jump(false);
    this.hold();
  }

  afterUpdate(): void {
    const { tick, alpha, time } = this.#around.frame;
    if (tick !== this.#game.time) this.cut();
    // A tool or a test may change the game's world between ticks.
    else if (!this.#hasTicked) this.#game.observe(tick);
    this.#hasTicked = false;
    this.#game.fill(this.#isHeld ? tick : tick - 1 + alpha);
    this.#own.observe(time * this.#tickRate);
    this.#own.fill(this.#own.time);
    this.#flat.startFrame();
    const timelines = [this.#game, this.#own];
    this.#simulator?.step(this.#around.renderer.device, timelines, this.#tickRate);
    for (const timeline of timelines) {
      // Here, so that images are uploaded in this frame even where only a 3D camera sees them.
      for (const { effect } of timeline.active) for (const layer of effect.layers) this.#looks.of(layer);
      if (DEVELOPMENT) this.#warnOfUnseen(timeline);
    }
  }

  noteAsset(handle: AssetHandle): void {
    if (handle.kind !== 'emitter' && handle.kind !== 'image') return;
    this.#effects.noteAsset(handle);
    this.#looks.clear();
    this.#flat.forgetImages();
    this.#solid?.forgetImages();
  }

  rebuild(): void {
    this.dispose();
    this.#looks.clear();
  }

  dispose(): void {
    for (const owned of [this.#flat, this.#solid, this.#simulator, this.births.table, this.#looks.table])
      owned?.release();
  }

  #jump(retracing: boolean): void {
    this.#bursts.forget();
    this.#triggered.forget();
    this.#game.jump(this.#around.frame.tick, retracing);
  }

  #warnOfUnseen({ active }: Timeline): void {
    const { log, solids } = this.#around;
    for (const { effect, isSolid } of active) {
      const { name } = effect.handle;
      if (effect.layers.length === 0)
        log.warnOnce(`The effect "${name}" is not loaded. Load its bundle first.`, {
          code: 'effect-not-loaded',
        });
      if (isSolid && !solids)
        log.warnOnce(`The effect "${name}" plays in 3D, which view() doesn't draw. Export view3({ … }).`, {
          code: 'view-not-3d',
        });
    }
  }
}
