import { shaderPass, view3 } from 'tickwright/view';
import { content } from '#content';
import { Controls } from '../rules/controls.ts';
import { showEffects, vignette } from './effects.ts';
import { openEyes } from './eyes.ts';
import { dressFigures } from './figures.ts';
import { showHud } from './hud.ts';
import { trackMe } from './look.ts';
import { spawnScenery } from './scenery.ts';

export default view3({
  actions: Controls,
  bloom: 0.35,
  shadows: { distance: 60, cascades: 3 },
  passes: [shaderPass(content.vignette, vignette)],
  start(frame) {
    const me = trackMe(frame);
    spawnScenery(frame);
    openEyes(frame, me);
    dressFigures(frame, me);
    showEffects(frame, me);
    showHud(frame, me);
  },
});
