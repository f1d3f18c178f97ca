export { Predictor } from './predictor.ts';
