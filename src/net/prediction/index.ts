export type { CancelledEvent, ServerEvent } from './event-ledger.ts';
export { Predictor } from './predictor.ts';
export type { PredictedTick, PredictionStats } from './predictor.ts';
