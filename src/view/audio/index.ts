export type { Audio, AudioOptions, Bus, BusOptions, Place, PlayOptions, SoundGroup, Voice } from './api.ts';
export { audioFeature, audioFeatureWith, openAudio } from './feature.ts';
export type { Played, Recording } from './null-output.ts';
export type { Effect } from './output.ts';
