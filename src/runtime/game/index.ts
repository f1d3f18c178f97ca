export { Game } from './game.ts';
export type { ActionSource, GameOptions, GameView } from './game.ts';
export { GameHandle } from './handle.ts';
export { LiveGame } from './live-game.ts';
export { OnlineGame } from './online-game.ts';
export type { Connection, PredictedTick } from './online-game.ts';
export { MAX_TICKS_PER_FRAME, Pacer } from './pacer.ts';
export { contentOf, playbackOf } from './project.ts';
export type { Project } from './project.ts';
