import {
  box,
  image,
  label,
  pauseOn,
  pauseScreen,
  row,
  settingsScreen,
  touchControls,
  type Screen,
  type UiNode,
} from 'tickwright/ui';
import { content } from '#content';
import { Run } from '../../rules/state.ts';
import type { App } from '../app.ts';
import { clockOf, OUTLINED, titleOf } from '../look.ts';
import type { Flow } from './flow.ts';
import { resultsScreen } from './results.ts';

/** The fox cheers for this long, so that a last press of jump doesn't land on a button. */
const CHEER_SECONDS = 1.3;

export function playScreen(app: App, flow: Flow): Screen {
  const { frame, preferences } = app;
  const restart = (): void => flow.play(frame.game.get(Run).level);
  return {
    name: 'play',
    modal: false,
    open(screen) {
      const pause = pauseOn(
        screen,
        pauseScreen({ settings: settingsScreen(preferences), restart, quit: flow.title }),
      );
      touchControls(screen, {
        buttons: [
          { action: 'move', value: -1, label: 'Left', anchor: 'bottomLeft', x: 12, y: 24 },
          { action: 'move', value: 1, label: 'Right', anchor: 'bottomLeft', x: 96, y: 24 },
          { action: 'jump', label: 'Jump', x: 16, y: 24, size: 88 },
          { action: 'drop', label: 'Drop', x: 116, y: 12, size: 56 },
          { label: 'Pause', anchor: 'topRight', y: 56, size: 56, onPress: pause },
        ],
      });
      let cheered = 0;
      screen.eachFrame(() => {
        if (!screen.isTop) return;
        cheered = frame.game.get(Run).phase === 'finished' ? cheered + frame.dt : 0;
        if (frame.devices.pressed('KeyR') || frame.devices.pressed('select')) restart();
        else if (cheered > CHEER_SECONDS) screen.stack.push(resultsScreen(app, flow));
      });
      return hud(app);
    },
  };
}

function hud({ frame, records }: App): UiNode {
  const run = () => frame.game.get(Run);
  return box(
    { anchor: 'fill', ...OUTLINED },
    row(
      { left: 3, top: 2 },
      image(content.tiles.small, { frame: 0, width: 16, height: 16, label: 'Berries' }),
      label(() => `${run().berries}/${run().allBerries}`),
    ),
    // They are placed by their left edges, since the digits keep changing.
    label(() => clockOf(run().ticks), { left: 282, top: 6 }),
    label(() => (records.rival ? clockOf(records.rival.ticks) : ''), {
      left: 282,
      top: 15,
      color: '#9ff0ff',
    }),
    label(() => titleOf(frame, run().level), {
      anchor: 'top',
      margin: 22,
      size: 16,
      hidden: () => run().phase !== 'ready',
    }),
  );
}
