import { isSimulated, peakOf, type EffectLayer } from '../../core/formats/index.ts';
import { lerp, Vec3 } from '../../core/math/index.ts';
import { beatOf, Ring, type Births } from './births.ts';
import { chance, stir } from './chance.ts';
import { lengthOf } from './effects.ts';
import { scatter } from './scatter.ts';
import type { Source } from './source.ts';
import { AMOUNT, distance, JUMPED, POSITION, SAMPLE, scaleOf } from './trail.ts';

/** In units. This far from the anchor, 32 bits place a particle to within a thousandth of one. */
const ANCHOR_REACH = 4096;
/** Keep the three ways of being born from sharing seeds. Bursts go by their index. */
const BY_TIME = -1;
const BY_DISTANCE = -2;

const position = /* @__PURE__ */ Vec3.create();
const velocity = /* @__PURE__ */ Vec3.create();

/** Works out sources' births. What is born in a step depends on that step alone, and on none before it. */
export class Nursery {
  readonly #births: Births;
  readonly #tickRate: number;
  /** The step at hand: whose it is, its times in ticks, and the emitter at each. */
  #source!: Source;
  #layer!: EffectLayer;
  #ring!: Ring;
  #seed = 0;
  #from = 0.5;
  #to = 0.5;
  readonly #before = new Float64Array(SAMPLE);
  readonly #after = new Float64Array(SAMPLE);

  constructor(births: Births, tickRate: number) {
    this.#births = births;
    this.#tickRate = tickRate;
  }

  /** The time, in ticks, by which all of a source's particles have died. */
  lastOf({ effect, start, end, duration }: Source): number {
    let length = 0;
    for (const layer of effect.layers) length = Math.max(length, lengthOf(layer, duration));
    const played = length === Infinity ? Infinity : start + length * this.#tickRate;
    return Math.min(played, end + effect.life * this.#tickRate);
  }

  /** Brings a source's rings up to a time. With `byTicks` it goes a tick at a step, so the order of births is fixed. */
  fill(source: Source, time: number, byTicks: boolean): void {
    const { layers } = source.effect;
    if (source.ringLayers !== layers) {
      this.empty(source);
      source.ringLayers = layers;
      source.rings = layers.map((layer) => new Ring(layer.ribbon || isSimulated(layer) ? 2 : 1));
    }
    this.#source = source;
    this.#followWithAnchor(time);
    for (let index = 0; index < layers.length; index++) {
      const layer = (this.#layer = layers[index]!);
      const ring = (this.#ring = source.rings[index]!);
      // The picture may be up to a tick behind.
      const oldest = Math.floor(time - 1 - layer.life.max * this.#tickRate);
      const end = Math.min(time, source.end);
      this.#seed = stir(source.seed, index);
      this.#births.retire(ring, beatOf(oldest / this.#tickRate));
      for (let from = Math.max(ring.filledTo, oldest, layer.warm ? oldest : source.start); from < end;)
        this.#step(from, (from = byTicks ? from + 1 : end));
      ring.filledTo = time;
    }
  }

  empty(source: Source): void {
    if (source.rings.length === 0) return;
    for (const ring of source.rings) this.#births.free(ring);
    source.rings = [];
    source.ringLayers = [];
  }

  #followWithAnchor(time: number): void {
    const { anchor, trail, rings, ringLayers } = this.#source;
    const at = trail.at(time, this.#after);
    Vec3.set(position, at[POSITION]!, at[POSITION + 1]!, at[POSITION + 2]!);
    if (Vec3.distance(position, anchor) < ANCHOR_REACH) return;
    rings.forEach((ring, index) => {
      if (ringLayers[index]!.space === 'world')
        this.#births.shift(ring, anchor.x - position.x, anchor.y - position.y, anchor.z - position.z);
    });
    Vec3.copy(position, anchor);
  }

  #step(from: number, to: number): void {
    const { trail, start, duration } = this.#source;
    const layer = this.#layer;
    const tickRate = this.#tickRate;
    const amount = trail.at(to, this.#after)[AMOUNT]!;
    if (layer.ribbon && (!(amount > 0) || this.#hasJumped(from))) this.#ring.isBroken = true;
    if (!(amount > 0)) return;
    trail.at(this.#after[JUMPED] ? to : from, this.#before);
    this.#from = from;
    this.#to = to;
    const opening = start + layer.delay * tickRate;
    const length = (layer.duration ?? duration) * tickRate;
    const first = layer.warm ? from : Math.max(from, opening);
    const last = length === Infinity ? to : Math.min(to, opening + length);
    // What never ends keeps to the world's clock, since after a seek nobody knows when it began.
    const epoch = length === Infinity ? 0 : opening;

    for (let i = 0; i < layer.bursts.length; i++) {
      const { count, at, every } = layer.bursts[i]!;
      const size = Math.round(count * amount);
      const once = opening + at * tickRate;
      const period = every * tickRate;
      if (every === 0 && once >= from && once < to) this.#burst(i, once, size);
      if (every === 0 || !(first < last)) continue;
      const zero = epoch + at * tickRate;
      const end = Math.ceil((last - zero) / period);
      for (let n = Math.ceil((first - zero) / period); n < end; n++)
        if (n >= 0 || length === Infinity) this.#burst(i, zero + n * period, size);
    }
    if (!(first < last)) return;
    if (layer.rate > 0) this.#byTime((layer.rate * amount) / tickRate, epoch, first, last);
    if (layer.perUnit > 0) this.#byDistance(layer.perUnit * amount, first, last);
  }

  /** The mark of a jump stays on an emitter that then stands still. */
  #hasJumped(from: number): boolean {
    return (
      this.#after[JUMPED] === 1 && distance(this.#source.trail.at(from, this.#before), 0, this.#after) > 0
    );
  }

  #burst(index: number, time: number, size: number): void {
    const seed = stir(stir(this.#seed, index), this.#beatAt(time));
    for (let i = 0, count = this.#reserve(size); i < count; i++) this.#bear(stir(seed, i), time);
  }

  #byTime(perTick: number, epoch: number, first: number, last: number): void {
    const seed = stir(stir(this.#seed, BY_TIME), this.#beatAt(epoch));
    // Without it, slow emitters of one effect would all be in step.
    const phase = chance(seed, 0);
    const serial = Math.ceil((first - epoch) * perTick - phase);
    const count = this.#reserve(Math.ceil((last - epoch) * perTick - phase) - serial);
    for (let i = 0; i < count; i++)
      this.#bear(stir(seed, serial + i), epoch + (serial + i + phase) / perTick);
  }

  /** Births lie on marks that are evenly spaced along the line of travel, so no remainder is carried over. */
  #byDistance(perUnit: number, first: number, last: number): void {
    const before = this.#before;
    const length = distance(before, 0, this.#after);
    if (length === 0) return;
    let along = 0;
    for (let i = POSITION; i < AMOUNT; i++) along += (before[i]! * (this.#after[i]! - before[i]!)) / length;
    const perTick = (length * perUnit) / (this.#to - this.#from);
    const seed = stir(stir(this.#seed, BY_DISTANCE), this.#beatAt(this.#from));
    const mark = along * perUnit + chance(this.#seed, 0);
    const serial = Math.ceil(mark + (first - this.#from) * perTick);
    const count = this.#reserve(Math.ceil(mark + (last - this.#from) * perTick) - serial);
    for (let i = 0; i < count; i++) this.#bear(stir(seed, i), this.#from + (serial + i - mark) / perTick);
  }

  #reserve(count: number): number {
    const ring = this.#ring;
    const { span } = ring;
    if (ring.count + count * span <= ring.capacity) return count;
    // A ring also holds those that died in the last two ticks, and the births of a step.
    const peak = peakOf(this.#layer) + (3 * this.#layer.rate) / this.#tickRate;
    return this.#births.reserve(ring, count * span, Math.ceil(peak * this.#after[AMOUNT]!) * span) / span;
  }

  #beatAt(time: number): number {
    return beatOf(time / this.#tickRate);
  }

  #bear(seed: number, time: number): void {
    const layer = this.#layer;
    const ring = this.#ring;
    const { ints, floats } = this.#births.table;
    const at = this.#births.add(ring);
    scatter(layer, seed, this.#source.isSolid, position, velocity);
    if (layer.space === 'world') this.#intoWorld(time);
    else ring.widest = Math.max(ring.widest, Vec3.length(position));
    ring.fastest = Math.max(ring.fastest, Vec3.length(velocity));
    floats[at] = position.x;
    floats[at + 1] = position.y;
    floats[at + 2] = position.z;
    ints[at + 3] = this.#beatAt(time);
    floats[at + 4] = velocity.x;
    floats[at + 5] = velocity.y;
    floats[at + 6] = velocity.z;
    ints[at + 7] = seed;
    if (ring.span > 1) this.#noteEmitter(time);
  }

  #noteEmitter(time: number): void {
    const ring = this.#ring;
    const { anchor } = this.#source;
    const { ints, floats } = this.#births.table;
    const at = this.#births.add(ring);
    const isLocal = this.#layer.space === 'local';
    const share = (time - this.#from) / (this.#to - this.#from);
    Vec3.set(position, 0, 0, 0);
    Vec3.set(velocity, 0, 1, 0);
    if (!isLocal) {
      const before = this.#before;
      const after = this.#after;
      position.x = lerp(before[POSITION]!, after[POSITION]!, share) - anchor.x;
      position.y = lerp(before[POSITION + 1]!, after[POSITION + 1]!, share) - anchor.y;
      position.z = lerp(before[POSITION + 2]!, after[POSITION + 2]!, share) - anchor.z;
      turn(velocity, before, after, share);
    }
    floats[at] = position.x;
    floats[at + 1] = position.y;
    floats[at + 2] = position.z;
    ints[at + 3] = this.#beatAt(time);
    floats[at + 4] = velocity.x;
    floats[at + 5] = velocity.y;
    floats[at + 6] = velocity.z;
    floats[at + 7] = (isLocal ? 1 : Math.max(scaleOf(this.#after), 1e-9)) * (ring.isBroken ? -1 : 1);
    ring.isBroken = false;
  }

  /** By the emitter's pose at that moment of the step. */
  #intoWorld(time: number): void {
    const before = this.#before;
    const after = this.#after;
    const { anchor } = this.#source;
    const span = this.#to - this.#from;
    const share = (time - this.#from) / span;
    const inherited = (this.#layer.inherit * this.#tickRate) / span;
    turn(position, before, after, share);
    turn(velocity, before, after, share);
    this.#ring.widest = Math.max(this.#ring.widest, Vec3.length(position));
    const x = after[POSITION]! - before[POSITION]!;
    const y = after[POSITION + 1]! - before[POSITION + 1]!;
    const z = after[POSITION + 2]! - before[POSITION + 2]!;
    position.x += before[POSITION]! + x * share - anchor.x;
    position.y += before[POSITION + 1]! + y * share - anchor.y;
    position.z += before[POSITION + 2]! + z * share - anchor.z;
    velocity.x += x * inherited;
    velocity.y += y * inherited;
    velocity.z += z * inherited;
  }
}

/** By axes that lie `share` of the way from one sample's to another's. */
function turn(vector: Vec3, a: Float64Array, b: Float64Array, share: number): void {
  const { x, y, z } = vector;
  const rest = 1 - share;
  vector.x = (a[0]! * x + a[3]! * y + a[6]! * z) * rest + (b[0]! * x + b[3]! * y + b[6]! * z) * share;
  vector.y = (a[1]! * x + a[4]! * y + a[7]! * z) * rest + (b[1]! * x + b[4]! * y + b[7]! * z) * share;
  vector.z = (a[2]! * x + a[5]! * y + a[8]! * z) * rest + (b[2]! * x + b[5]! * y + b[8]! * z) * share;
}
