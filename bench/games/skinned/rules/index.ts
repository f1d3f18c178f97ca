// The benchmark generates this game's content, in a copy of it: see bench/meshes/art.
import { Animator, MeshGroup, rules } from 'tickwright';
import { content } from '#content';
import { bounce, moving } from '../../meshes/rules/bounce.ts';
import { scattered } from '../../meshes/rules/workload.ts';
import { CHARACTER_SCALE, CHARACTERS, CLIPS, gaitOf } from './workload.ts';

export default rules({
  start(tick) {
    tick.spawn(content.floor, MeshGroup({ castShadows: false }));
    const blend = CLIPS.map((clip, x) => ({ clip, x }));
    for (const [serial, motion] of scattered(CHARACTERS).entries()) {
      const { phase, mix } = gaitOf(serial);
      tick.spawn(
        content.character,
        ...moving(motion, CHARACTER_SCALE),
        Animator({ blend, x: mix, time: phase }),
      );
    }
  },
  systems: [bounce],
});
