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
}

export interface SoundCue {
  /** The names of sounds, of which one is played. */
  readonly variations: readonly string[];
  /** A gain: 1 leaves the sound as it is. */
  readonly volume: number;
  /** The range of the playback rate: 2 is an octave up. */
  readonly pitch: { readonly min: number; readonly max: number };
  readonly bus: string;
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
}

export type MediaEntry = SoundEntry | SoundBankEntry | FontEntry;
