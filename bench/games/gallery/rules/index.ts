// The benchmark generates this game's content, in a copy of it: see bench/light/screen/gallery.js.
import { rules } from 'tickwright';
import { content } from '#content';
import { bounce, moving } from '../../meshes/rules/bounce.ts';
import { TURNING } from './workload.ts';

export default rules({
  start(tick) {
    tick.spawn(content.gallery, ...moving(TURNING));
  },
  systems: [bounce],
});
