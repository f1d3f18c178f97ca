import { particleCount, view } from 'tickwright/view';
import { SIZE } from '../rules/workload.ts';

export default view({
  screen: { width: SIZE, height: SIZE, scaling: 'fit' },
  start(frame) {
    Object.assign(globalThis, { countParticles: () => particleCount(frame) });
  },
});
