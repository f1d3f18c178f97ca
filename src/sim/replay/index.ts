export { MAX_REPLAY_LENGTH, parseReplay } from './parse.ts';
export { Playback } from './playback.ts';
export type { Divergence } from './playback.ts';
export { Recorder } from './recorder.ts';
export type { RecordOptions } from './recorder.ts';
export type { Provenance, Replay } from './replay.ts';
