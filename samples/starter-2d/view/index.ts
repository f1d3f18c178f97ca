import { view } from 'tickwright/view';

// The camera is in the scene. A HUD, sounds and effects go here.
export default view({
  screen: { width: 320, height: 180, scaling: 'integer' },
  background: '#20242c',
});
