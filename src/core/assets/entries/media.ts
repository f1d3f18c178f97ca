import type { AssetHandle } from '../handle.ts';
import type { BaseEntry } from './base.ts';

/** In frames. `end` is the first that is not played. */
export interface SoundLoop {
  readonly start: number;
  readonly end: number;
}

export interface SoundEntry extends BaseEntry {
  readonly kind: 'sound';
  readonly file: string;
  readonly format: 'wav' | 'vorbis' | 'mp3' | 'flac';
  readonly channels: number;
  /** Frames a second. */
  readonly sampleRate: number;
  /** Samples in each channel. A browser's decoder may give slightly more or fewer for Vorbis and MP3. */
  readonly frames: number;
  readonly loop?: SoundLoop;
  /** It is decoded as it plays, and never whole. */
  readonly stream?: true;
}

export interface SoundCue {
  /** The names of sounds, of which one is played. */
  readonly variations: readonly string[];
  /** A gain: 1 leaves the sound as it is. */
  readonly volume: number;
  /** The range of the playback rate: 2 is an octave up. */
  readonly pitch: { readonly min: number; readonly max: number };
  readonly bus: string;
  readonly priority?: number;
  readonly instances?: number;
  /** In seconds. */
  readonly cooldown?: number;
  readonly range?: number;
  /** The gain that each of these buses is held down to. */
  readonly duck?: Readonly<Record<string, number>>;
}

/** How `#content` names a `.bank.json` file, with the names of its cues. */
export interface BankHandle<Cue extends string = string> extends AssetHandle<'soundBank'> {
  /** Absent at run time. */
  readonly cues?: Cue;
}

export interface SoundBankEntry extends BaseEntry {
  readonly kind: 'soundBank';
  readonly cues: Readonly<Record<string, SoundCue>>;
}

/** Lengths are in the font's units, upwards from the baseline, so `descent` is negative. */
export interface FontEntry extends BaseEntry {
  readonly kind: 'font';
  readonly file: string;
  readonly family: string;
  /** From 1 to 1000, as in CSS. */
  readonly weight: number;
  readonly italic: boolean;
  readonly unitsPerEm: number;
  readonly ascent: number;
  readonly descent: number;
  readonly lineGap: number;
  /** Unset where the font doesn't say. */
  readonly capHeight?: number;
  readonly xHeight?: number;
  /** The first and last code points of stretches that hold all its characters, and perhaps a few more. */
  readonly coverage: readonly number[];
  /** Set if its glyphs are pictures, and its units pixels: how they are filtered. */
  readonly bitmap?: 'nearest' | 'linear';
  /** Whether it has glyphs in colours of their own. */
  readonly colored?: boolean;
  /** Whether it is fetched with the game's first assets, and not when some text first needs it. */
  readonly preload: boolean;
  /** What most of its characters need in order to be set: Unicode's tables, or the shaper as well. */
  readonly requires?: 'tables' | 'shaper';
}

export type MediaEntry = SoundEntry | SoundBankEntry | FontEntry;
