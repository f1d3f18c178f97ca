import { actions, axis2, button, rules } from '../../../../src/index.ts';
import { openSettings } from '../../../../src/saves.ts';
import * as ui from '../../../../src/ui.ts';
import { audioFeature } from '../../../../src/view.ts';

export const Controls = actions({
  move: axis2({ keys: 'wasd', pad: 'leftStick', touch: 'left' }),
  fire: button({ keys: ['Space'], pad: 'south' }),
  hardDrop: button({ keys: ['ShiftLeft', 'Period'], pad: 'rightTrigger' }),
});

export const RULES = rules({ actions: Controls });

/** A view that is being played, with every ready-made part. `held` gains `screens`, `preferences` and `settings`. */
export function playingView(held, { storage = 'memory', transition = 'none' } = {}) {
  return {
    background: '#27506b',
    features: [audioFeature, ui.screensFeature],
    start(frame) {
      const preferences = ui.openPreferences(
        frame,
        openSettings(frame.host, ui.preferenceFields(), { storage }),
      );
      const settings = ui.settingsScreen(preferences);
      const pause = ui.pauseScreen({
        settings,
        restart: ({ stack }) => stack.reset(play),
        quit: () => (held.quit = true),
      });
      const play = {
        name: 'play',
        modal: false,
        open(screen) {
          const onPress = ui.pauseOn(screen, pause);
          ui.touchControls(screen, {
            sticks: [{ action: 'move' }],
            buttons: [
              { action: 'fire', label: 'Fire' },
              { action: 'hardDrop', label: 'Drop', x: 100, y: 76, size: 64 },
              {
                label: 'Pause',
                face: ui.label('II', { color: '#fff', bold: true }),
                anchor: 'topRight',
                size: 48,
                onPress,
              },
            ],
          });
        },
      };
      Object.assign(held, {
        frame,
        preferences,
        settings,
        pause,
        screens: ui.openScreens(frame, { first: play, transition }),
      });
    },
  };
}
