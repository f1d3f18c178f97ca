import { Model } from 'tickwright';
import { content } from '#content';
import { staged } from '../../meshes/view/stage.ts';

export default staged({
  poses(frame) {
    const root = frame.game
      .all([Model])
      .find((entity) => frame.game.get(entity, Model).model === content.parts);
    return frame.game.get(root!, Model).nodes.map((part) => frame.poseOf3(part!));
  },
});
