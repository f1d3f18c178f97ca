import { button, column, label, openUi, row, type UiNode } from '../../ui/index.ts';
import type { OpenScreen } from '../stack/screen.ts';
import type { Preferences } from './preferences.ts';
import { controlsOn, rebindScreen, type Rebinding, type RebindOptions } from './rebind.ts';
import { bindingTitle, controlName, wordsOf } from './words.ts';

export interface ControlOptions extends RebindOptions {
  /** The columns. Default both. */
  readonly devices?: readonly Rebinding['device'][];
}

/** Of the table's width, so that the columns line up. */
const CELL = { width: '31%', shrink: 0 } as const;

/** A table of bindings, and a button that resets them. */
export function controlSettings(
  screen: OpenScreen,
  preferences: Preferences,
  options: ControlOptions = {},
): UiNode {
  const { frame } = screen;
  const { bindings = frame.controls.bindingNames(), devices = ['keyboard', 'pad'], player = 0 } = options;
  const say = wordsOf(frame);
  const line = (title: string | (() => string), cells: UiNode[]): UiNode =>
    row({ gap: 6, align: 'center' }, label(title, { grow: 1, shrink: 1, basis: 0 }), cells);
  const reset = (): void => {
    for (const binding of bindings) frame.controls.resetBindings(binding, player);
    preferences.saveBindings();
    openUi(frame).announce(say('screens.controlsReset')());
  };
  return column(
    { gap: 6 },
    line(
      '',
      devices.map((device) =>
        label(say(`screens.${device}`), { ...CELL, color: 'muted', textAlign: 'center' }),
      ),
    ),
    bindings.map((binding) =>
      line(
        () => bindingTitle(frame, binding),
        devices.map((device) => bindingButton(screen, preferences, { ...options, binding, device })),
      ),
    ),
    button(say('screens.resetControls'), reset, { variant: 'quiet' }),
  );
}

/** Shows what one binding has on one kind of device, and asks for another. */
export function bindingButton(screen: OpenScreen, preferences: Preferences, rebinding: Rebinding): UiNode {
  const { frame } = screen;
  const { binding, device, player } = rebinding;
  const say = wordsOf(frame);
  const names = (): string =>
    controlsOn(frame, rebinding)
      .map((control) => controlName(frame, control, player))
      .join(' / ') || say('screens.unbound')();
  const values = () => ({
    action: bindingTitle(frame, binding),
    device: say(`screens.${device}`)(),
    controls: names(),
  });
  return button(names, () => screen.stack.push(rebindScreen(preferences, rebinding)), {
    ...CELL,
    padding: [4, 6],
    label: say('screens.binding', values),
  });
}
