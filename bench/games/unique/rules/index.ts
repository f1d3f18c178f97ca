// The benchmark generates this game's content, in a copy of it: see bench/meshes/art.
import { MeshGroup, Model, rules } from 'tickwright';
import { content } from '#content';
import { bounce, moving } from '../../meshes/rules/bounce.ts';
import { partMotions } from './workload.ts';

export default rules({
  start(tick) {
    tick.spawn(content.floor, MeshGroup({ castShadows: false }));
    const parts = [...tick.get(tick.spawn(content.parts), Model).nodes];
    for (const [part, motion] of partMotions().entries()) tick.add(parts[part]!, ...moving(motion));
  },
  systems: [bounce],
});
