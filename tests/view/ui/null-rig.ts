import { createNullDevice } from '../../../src/view/gpu/null/index.ts';
import { uiRig } from './rig.ts';

export function open({ canvas = { width: 640, height: 480 }, ...options } = {}) {
  return uiRig(createNullDevice({ canvas }), options);
}
