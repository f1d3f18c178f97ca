import { Emitter, rules, Transform2 } from 'tickwright';
import { content } from '#content';
import { NOZZLE } from './workload.ts';

export default rules({
  start(tick) {
    tick.spawn(Transform2(NOZZLE), Emitter({ effect: content.fountain }));
  },
});
