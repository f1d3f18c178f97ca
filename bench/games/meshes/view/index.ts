import { Drift } from '../rules/bounce.ts';
import { staged } from './stage.ts';

export default staged({ poses: (frame) => frame.game.all([Drift]).map((entity) => frame.poseOf3(entity)) });
