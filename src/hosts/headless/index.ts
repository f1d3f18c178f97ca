// `tickwright/headless`: runs a game in Node, with no screen and no clock.

export { HeadlessGame, startHeadless } from './headless-game.ts';
export type { HeadlessOptions } from './headless-game.ts';
export type { RecordedDraw, RecordedFrame } from '../../view/gpu/null/index.ts';
