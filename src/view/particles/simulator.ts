import { isSimulated, type EffectLayer } from '../../core/formats/index.ts';
import type { Log } from '../../core/log/index.ts';
import { Vec3 } from '../../core/math/index.ts';
import type { BindGroup, CompiledShader, ComputePipeline, Device, Pipeline, Texture } from '../gpu/index.ts';
import { Ranges, Table, TABLE_WIDTH } from '../render/index.ts';
import { beatOf, MOST_PARTICLES, type Births, type Ring } from './births.ts';
import { stir } from './chance.ts';
import { packForces } from './forces.ts';
import type { Source } from './source.ts';
import type { Timeline } from './timeline.ts';

/*
 * A state is a particle, or a point of its trail, after a whole number of steps. It is a texel in each of two textures:
 *
 *     x, y, z, steps    from its emitter at its birth
 *     x, y, z, stamp    its velocity, and a hash of all that it follows from
 *
 * A job is one ring. The table starts with their number, and they follow in the order of their states:
 *
 *     its first state, its trail's segments, the beat that is shown, and a hash of its forces
 *     the ring's base, tail, capacity and count
 *     the first texel of its forces, and a seed for its turbulence
 *     its source's anchor, and 1 if that is in space
 */
const JOB_TEXELS = 4;
const FORMAT = 'rgba32uint';
const WORKGROUP = 64;

export interface StepShaders {
  readonly stepDraw: CompiledShader;
  /** In WGSL alone. */
  readonly stepCompute?: CompiledShader;
}

/** One of the two sets of textures, which take turns. */
export interface States {
  readonly side: number;
  readonly places: Texture;
  readonly paces: Texture;
}

interface Job {
  readonly ring: Ring;
  readonly source: Source;
  readonly layer: EffectLayer;
  readonly size: number;
  beat: number;
  isWanted: boolean;
}

/** Steps the particles of simulated layers on the GPU: in compute, or with the same code in a fragment shader. */
export class Simulator {
  /** What the last `step` wrote. */
  current: States | undefined;
  readonly #shaders: StepShaders;
  readonly #births: Births;
  readonly #log: Log;
  readonly #table = new Table('particle jobs');
  readonly #ranges = new Ranges();
  readonly #byRing = new Map<Ring, Job>();
  /** In the order of their states. */
  readonly #jobs: Job[] = [];
  #sides: States[] = [];
  #groups: BindGroup[] = [];
  #bound: readonly Texture[] = [];
  #computing: ComputePipeline | undefined;
  #drawing: Pipeline | undefined;

  constructor(shaders: StepShaders, births: Births, log: Log) {
    this.#shaders = shaders;
    this.#births = births;
    this.#log = log;
  }

  /** Makes its pipeline. */
  warm(device: Device): void {
    const { stepCompute, stepDraw } = this.#shaders;
    const label = 'particle steps';
    if (stepCompute && device.capabilities.compute && device.capabilities.storage)
      this.#computing ??= device.createComputePipeline({ label, shader: stepCompute });
    else this.#drawing ??= device.createPipeline({ label, shader: stepDraw, colorFormats: [FORMAT, FORMAT] });
  }

  /** Brings every state to the time that is shown. No pass may be open. */
  step(device: Device, timelines: readonly Timeline[], tickRate: number): void {
    this.#follow(timelines, tickRate);
    if (this.#jobs.length === 0) return;
    const rows = Math.ceil(this.#ranges.end / TABLE_WIDTH);
    const width = Math.min(this.#ranges.end, TABLE_WIDTH);
    this.warm(device);
    this.#pack();
    this.#table.upload(device);
    this.#births.upload(device);
    this.#bind(device, rows);
    const { side, places, paces } = (this.current = this.#sides[1 - (this.current?.side ?? 1)]!);
    const group = this.#groups[side]!;
    if (this.#computing) {
      const workgroups = [Math.ceil(width / WORKGROUP), rows] as const;
      return device.dispatch({ pipeline: this.#computing, groups: [group], workgroups });
    }
    const pass = device.beginPass({
      label: 'particle steps',
      colors: [{ texture: places }, { texture: paces }],
    });
    pass.setViewport(0, 0, width, rows);
    pass.setPipeline(this.#drawing!);
    pass.setBindGroup(0, group);
    pass.draw(3);
    pass.end();
  }

  /** Frees its GPU objects. The next step makes them again, and takes each particle from its birth. */
  release(): void {
    this.#dropStates();
    this.#table.release();
    this.#computing?.destroy();
    this.#drawing?.destroy();
    this.#computing = this.#drawing = undefined;
  }

  /** Gives each ring that needs them a range of states, which it keeps until it grows or goes. */
  #follow(timelines: readonly Timeline[], tickRate: number): void {
    const jobs = this.#jobs;
    for (const job of jobs) job.isWanted = false;
    for (const { active, shown } of timelines) {
      for (const source of active) {
        for (let i = 0; i < source.rings.length; i++) {
          const ring = source.rings[i]!;
          const layer = source.ringLayers[i]!;
          if (ring.count === 0 || !isSimulated(layer)) continue;
          const size = (ring.capacity / ring.span) * (1 + (layer.trail?.segments ?? 0));
          let job = this.#byRing.get(ring);
          if (job && job.size !== size) job = void this.#close(job);
          job ??= this.#open({ ring, source, layer, size, beat: 0, isWanted: true });
          if (!job) continue;
          job.beat = beatOf(shown / tickRate);
          job.isWanted = true;
        }
      }
    }
    for (let i = jobs.length - 1; i >= 0; i--) if (!jobs[i]!.isWanted) this.#close(jobs[i]!);
  }

  #open(job: Job): Job | undefined {
    const first = this.#ranges.take(job.size);
    if (first + job.size > MOST_PARTICLES) {
      this.#ranges.give(first, job.size);
      const message = `There is room to simulate ${MOST_PARTICLES} particles and points of their trails, so a layer of "${job.source.effect.handle.name}" is left out. Lower its rate, counts, life or segments.`;
      return void this.#log.warnOnce(message, { code: 'particles-too-many' });
    }
    job.ring.states = first;
    this.#byRing.set(job.ring, job);
    this.#jobs.splice(this.#jobs.findLastIndex(({ ring }) => ring.states < first) + 1, 0, job);
    return job;
  }

  #close(job: Job): void {
    this.#ranges.give(job.ring.states, job.size);
    job.ring.states = -1;
    this.#byRing.delete(job.ring);
    this.#jobs.splice(this.#jobs.indexOf(job), 1);
  }

  #pack(): void {
    const table = this.#table;
    const jobs = this.#jobs;
    table.count = 0;
    table.reserve(1 + jobs.length * JOB_TEXELS);
    table.count = 1 + jobs.length * JOB_TEXELS;
    table.ints[0] = jobs.length;
    for (let i = 0; i < jobs.length; i++) {
      const { ring, source, layer, beat } = jobs[i]!;
      const { values, hash } = packForces(layer, source.isSolid);
      const anchor = layer.space === 'world' ? source.anchor : NOWHERE;
      table.reserve(values.length / 4);
      const { ints, floats } = table;
      const at = (1 + i * JOB_TEXELS) * 4;
      ints[at] = ring.states;
      ints[at + 1] = layer.trail?.segments ?? 0;
      ints[at + 2] = beat;
      ints[at + 3] = stir(hash, source.seed);
      ints[at + 4] = ring.base;
      ints[at + 5] = ring.tail;
      ints[at + 6] = ring.capacity;
      ints[at + 7] = ring.count;
      ints[at + 8] = table.count;
      ints[at + 9] = source.seed;
      floats[at + 12] = anchor.x;
      floats[at + 13] = anchor.y;
      floats[at + 14] = anchor.z;
      floats[at + 15] = Number(source.isSolid);
      floats.set(values, table.count * 4);
      table.count += values.length / 4;
    }
    table.touch(0, table.count);
  }

  #bind(device: Device, rows: number): void {
    if (rows > (this.#sides[0]?.places.height ?? 0)) {
      this.#dropStates();
      const height = 2 ** Math.ceil(Math.log2(rows));
      const storage = this.#computing !== undefined;
      const create = (label: string): Texture =>
        device.createTexture({ label, format: FORMAT, width: TABLE_WIDTH, height, storage });
      this.#sides = [0, 1].map((side) => ({ side, places: create('places'), paces: create('paces') }));
    }
    const jobs = this.#table.texture!;
    const births = this.#births.table.texture!;
    if (this.#bound[0] === jobs && this.#bound[1] === births) return;
    this.#dropGroups();
    this.#bound = [jobs, births];
    const layout = (this.#computing ?? this.#drawing)!.descriptor.shader.groups[0]!;
    this.#groups = this.#sides.map(({ side, places, paces }) => {
      const old = this.#sides[1 - side]!;
      const resources = { jobs, births, places, paces, oldPlaces: old.places, oldPaces: old.paces };
      return device.createBindGroup({ label: 'particle steps', layout, resources });
    });
  }

  #dropGroups(): void {
    for (const group of this.#groups.splice(0)) group.destroy();
    this.#bound = [];
  }

  #dropStates(): void {
    this.#dropGroups();
    for (const { places, paces } of this.#sides.splice(0))
      for (const texture of [places, paces]) texture.destroy();
    this.current = undefined;
  }
}

const NOWHERE = /* @__PURE__ */ Vec3.create();
