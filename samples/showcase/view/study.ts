import { Emitter, Parent, Transform3, without } from 'tickwright';
import { button, openUi, row, when } from 'tickwright/ui';
import { orbitCamera, type Frame3 } from 'tickwright/view';
import { content } from '#content';
import { Study, UseDoor } from '../rules/study.ts';
import { applySwitches, switchPanel } from './switches.ts';

const EXPOSURE_INDOORS = 2.4;

/** Returns what leaves the room again. */
function enter(frame: Frame3, showsPanel: () => boolean) {
  const outside = frame.graphics.exposure;
  frame.graphics.exposure = EXPOSURE_INDOORS;
  // Its limits keep it inside the walls.
  const camera = orbitCamera(frame, {
    target: { y: 1.4 },
    yaw: 0.55,
    pitch: 0.045,
    minPitch: -0.1,
    maxPitch: 0.6,
    distance: 3.3,
    minDistance: 1.5,
    maxDistance: 3.3,
    pan: false,
    camera: { fieldOfView: 0.95 },
  });
  const motes = frame.spawn(Transform3({ x: -1.5, y: 1.6 }), Emitter({ effect: content.study.motes }));
  const layer = openUi(frame).show(when(showsPanel, () => switchPanel(frame, motes)));
  return () => {
    frame.graphics.exposure = outside;
    camera.dispose();
    frame.despawn(motes);
    layer.close();
  };
}

/** Follows the player in and out. Call it once the island's scenery and camera are spawned. */
export function openStudy(frame: Frame3) {
  const island = frame.all([Transform3, without(Parent)]);
  const isIndoors = () => frame.game.get(Study).isEntered;
  let showsPanel = false;
  let leave: (() => void) | undefined;
  frame.subscribe(isIndoors, (isIn) => {
    for (const entity of island) frame.setActive(entity, !isIn);
    applySwitches(isIn);
    leave?.();
    leave = isIn ? enter(frame, () => showsPanel) : undefined;
  });
  openUi(frame).show(
    row(
      { anchor: 'bottomLeft', margin: 12, gap: 8 },
      button(
        () => (isIndoors() ? 'Go outside' : 'Enter the study'),
        () => void frame.send(UseDoor, {}),
      ),
      when(isIndoors, () => button('Effects', () => (showsPanel = !showsPanel))),
    ),
  );
}
