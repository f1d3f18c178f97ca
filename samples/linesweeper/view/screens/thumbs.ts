import { image, touchControls, type UiNode, type OpenScreen, type TouchButton } from 'tickwright/ui';
import { content } from '#content';
import type { MOVE } from '../../rules/controls.ts';
import { isUnderWay, Round } from '../../rules/state.ts';
import type { App } from '../app.ts';

/** The frames of icons.svg. */
const ICONS = ['left', 'right', 'lower', 'drop', 'turnRight', 'turnLeft', 'hold', 'pause'] as const;

export const icon = (name: (typeof ICONS)[number], size: number): UiNode =>
  image(content.icons, { frame: ICONS.indexOf(name), width: size, height: size });

/** Three buttons for each thumb, from left to right, in CSS pixels from the corner. */
const UNDER_LEFT = [
  { x: 10, y: 70, size: 70 },
  { x: 54, y: 10, size: 62 },
  { x: 90, y: 70, size: 70 },
];
const UNDER_RIGHT = UNDER_LEFT.toReversed();
const MOVING = ['left', 'lower', 'right'] as const;
const TURNING = ['turnLeft', 'drop', 'turnRight'] as const;

/** One thumb moves and the other turns. The player chooses which, even in the middle of a round. */
export function showThumbButtons(app: App, screen: OpenScreen): void {
  const buttonFor = (action: keyof typeof MOVE, place: Partial<TouchButton>): TouchButton => ({
    ...place,
    action,
    label: () => app.t(`action.${action}`),
    face: icon(action, 30),
    // Only a drop can't be undone.
    props: { border: 1.5, borderColor: action === 'drop' ? 'accent' : 'outline' },
  });
  for (const swapped of [false, true]) {
    const [left, right] = swapped ? [TURNING, MOVING] : [MOVING, TURNING];
    touchControls(screen, {
      buttons: [
        ...left.map((action, i) => buttonFor(action, { anchor: 'bottomLeft', ...UNDER_LEFT[i] })),
        ...right.map((action, i) => buttonFor(action, { anchor: 'bottomRight', ...UNDER_RIGHT[i] })),
        buttonFor('hold', { anchor: 'bottomRight', x: 17, y: 158, size: 56 }),
      ],
      shown() {
        const round = app.frame.game.get(Round);
        return app.touch && app.store.values.swapThumbs === swapped && isUnderWay(round) && !round.watching;
      },
    });
  }
}
