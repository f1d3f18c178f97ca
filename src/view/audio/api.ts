import type { AssetHandle, BankHandle } from '../../core/assets/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import type { AudioRecording } from './null-output.ts';
import type { AudioEffect } from './output.ts';

export type SoundHandle = AssetHandle<'sound'>;

/** A point on the plane, one in space if it has a `z`, or an entity of either world, which is followed. */
export type SoundPlace = { readonly x: number; readonly y: number; readonly z?: number | undefined } | Entity;

/** The gain that each of these buses is held down to. */
export type Ducking = Readonly<Record<string, number>>;

/** How a sound is played. Times are in seconds. Whatever is left out is the cue's, if there is one. */
export interface SoundOptions {
  /** A gain up to 16, which multiplies the cue's. Default 1. */
  readonly volume?: number;
  /** A playback rate from 1/16 to 16, which multiplies the cue's. Default 1. */
  readonly pitch?: number;
  /** From -1, at the left, to 1. */
  readonly pan?: number;
  /** By default `effects`, or for `playMusic`, `music`. */
  readonly bus?: string;
  /** Repeats between the sound's loop points, or else the whole of it. */
  readonly loop?: boolean;
  /** Is played first, and leads into the sound with no gap. */
  readonly intro?: SoundHandle;
  /** How long it takes to rise from silence. */
  readonly fade?: number;
  /** How long it waits before it starts. */
  readonly delay?: number;
  /** How far into the sound it starts. */
  readonly offset?: number;
  /** Where it is heard from. A sound with a place is mixed down to mono. */
  readonly at?: SoundPlace;
  /** In the world's units: it is silent beyond this. By default twice the width in sight, or in space 50 m. */
  readonly range?: number;
  /** It is at full volume within this. By default a quarter of `range`, or in space a tenth. */
  readonly near?: number;
  /** Added to the bus's. No sound is cut off for one of a lower priority. */
  readonly priority?: number;
  /** How many of this sound or cue are heard at once. By default 8, and for loops any number. */
  readonly instances?: number;
  /** It is dropped if the same sound or cue was played less than this long ago. */
  readonly cooldown?: number;
  /** Lasts for as long as it is heard. */
  readonly duck?: Ducking;
  /** Whether it waits while the game is paused. */
  readonly pauses?: boolean;
}

/** One playing of a sound. It is safe to use after it has ended. */
export interface Voice {
  /** A `waiting` one isn't heard for now: it is loading, blocked, out of range or crowded out. */
  readonly state: 'waiting' | 'playing' | 'paused' | 'ended';
  /** In the sound's own seconds, counting any intro. A loop takes it back. */
  readonly position: number;
  /** A gain, up to 16. Each change takes at least 12 ms, so none clicks. */
  volume: number;
  /** A playback rate: 2 is an octave up, and twice as fast. */
  pitch: number;
  /** From −1, at the left, to 1. */
  pan: number;
  at: SoundPlace | undefined;
  paused: boolean;
  fadeTo(volume: number, seconds: number): void;
  /** Fades out over that many seconds, by default just enough not to click. */
  stop(fade?: number): void;
}

/** How a bus is set up, and which it feeds. */
export interface BusOptions {
  /** The bus that it plays into, by default `effects`. It can't be changed later. */
  readonly into?: string;
  /** The game's own setting, as `fadeTo` changes it. */
  readonly level?: number;
  readonly effects?: readonly AudioEffect[];
  /** Lasts for as long as anything is heard on this bus. */
  readonly duck?: Ducking;
  /** The seconds that it takes to go down when it is ducked. Default 0.08. */
  readonly attack?: number;
  /** The seconds that it takes to come back. Default 0.5. */
  readonly release?: number;
  /** Whether its sounds wait while the game is paused. By default, as the bus that it plays into. */
  readonly pauses?: boolean;
  /** Added to each of its sounds' own. By default, as the bus that it plays into. */
  readonly priority?: number;
}

/**
 * A group of sounds that are mixed together. Its gain is `volume` times `level`, so that a player's setting and the
 * game's fades don't undo each other.
 */
export interface Bus {
  readonly name: string;
  /** The player's gain, for a settings screen. */
  volume: number;
  muted: boolean;
  /** The game's own gain, which `fadeTo` changes. */
  readonly level: number;
  /** They run in order. A new list takes over with no click. */
  effects: readonly AudioEffect[];
  fadeTo(level: number, seconds: number): void;
  /** Stops every voice on it, and on the buses that play into it. */
  stop(fade?: number): void;
}

/** How many voices `openAudio` mixes, and through which buses. */
export interface AudioOptions {
  /** How many voices are heard at once, up to 256. Default 32. */
  readonly voices?: number;
  /** Changes `master`, `music`, `effects` and `ui`, and adds others. */
  readonly buses?: Readonly<Record<string, BusOptions>>;
}

/** Sounds that are kept decoded. */
export interface SoundGroup {
  /** It never rejects: a sound that fails is warned of. */
  readonly ready: Promise<void>;
  release(): void;
}

/** A view's sound, from `openAudio`. */
export interface Audio {
  /** While it is `blocked`, the browser is waiting for a click, a tap or a key. */
  readonly state: 'running' | 'blocked' | 'hidden';
  /** Every bus's name, `master` first. */
  readonly buses: readonly string[];
  /** What `playMusic` last started, until it ends or is stopped. */
  readonly music: Voice | undefined;
  /** How many voices are heard, and how many seconds of decoded sound are held. */
  readonly stats: { readonly voices: number; readonly decodedSeconds: number };
  /** What would have been heard. Only a headless host has it. */
  readonly recording: AudioRecording | undefined;

  /** The sound starts at the end of this frame. */
  play(sound: SoundHandle, options?: SoundOptions): Voice;
  play<Cue extends string>(bank: BankHandle<Cue>, cue: NoInfer<Cue>, options?: SoundOptions): Voice;
  /** Loops on the `music` bus, cross-fading from the last track over `fade`. The track that is on plays on. */
  playMusic(sound: SoundHandle, options?: SoundOptions): Voice;
  playMusic<Cue extends string>(bank: BankHandle<Cue>, cue: NoInfer<Cue>, options?: SoundOptions): Voice;
  /** Ends the track that is on, fading out over `fade` seconds. */
  stopMusic(fade?: number): void;
  /** Ends the sounds that wait for the game's pause to end, other than loops. A restart does so too. */
  dropPaused(): void;
  /** `master`, `music`, `effects`, `ui` or one that `openAudio` was given. Any other name is an error. */
  bus(name: string): Bus;
  /** Decodes sounds, banks' sounds or a bundle's ahead of their use. */
  load(what: string | readonly (SoundHandle | BankHandle)[]): SoundGroup;
}
