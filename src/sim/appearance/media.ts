import { asset } from '../../core/assets/index.ts';
import { component } from '../../core/ecs/index.ts';
import { boolean, float32, integer, string } from '../../core/schema/index.ts';

/** A sound that belongs to an entity: `sound`, or else the `cue` of a `bank`. */
export const SoundSource = /* @__PURE__ */ (() =>
  component('SoundSource', {
    sound: asset('sound'),
    bank: asset('soundBank'),
    cue: string(),
    playing: boolean(true),
    /** Repeats between the sound's loop points, or else the whole of it. */
    loop: boolean(),
    /** A gain and a playback rate. They multiply a cue's. */
    volume: float32(1, { min: 0 }),
    pitch: float32(1, { min: 0 }),
    /** Empty, it is the cue's bus, or `effects`. */
    bus: string(),
    /** How far away it can be heard, in the world's units. At 0 it has no place, and is heard everywhere. */
    range: float32(0, { min: 0 }),
    /** How far away it is still at full volume. At 0, a share of the range. */
    near: float32(0, { min: 0 }),
    /** At 0, the cue's. */
    priority: integer(),
  }))();

/** Where a player hears from, in place of their camera. */
export const SoundListener = /* @__PURE__ */ (() =>
  component('SoundListener', { player: integer(0, { min: 0 }), volume: float32(1, { min: 0 }) }))();
