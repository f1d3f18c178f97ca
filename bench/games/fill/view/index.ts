import { Environment, Model } from 'tickwright';
import { content } from '#content';
import { CLOSE_UP } from '../../meshes/rules/workload.ts';
import { staged } from '../../meshes/view/stage.ts';

export default staged({
  stage: CLOSE_UP,
  environment: Environment({ map: content.studio, background: false }),
  toneMap: 'neutral',
  poses: (frame) => [frame.poseOf3(frame.game.one([Model]))],
});
