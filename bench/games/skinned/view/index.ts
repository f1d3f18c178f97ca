import { Animator } from 'tickwright';
import { staged } from '../../meshes/view/stage.ts';
import { TIPS } from '../rules/workload.ts';

export default staged({
  poses: (frame) => frame.game.all([Animator]).flatMap((root) => TIPS.map((tip) => frame.poseOf3(root, tip))),
});
