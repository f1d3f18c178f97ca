import { openLocale } from '../../locale/index.ts';
import { openSystem } from '../../system/index.ts';
import {
  button,
  choice,
  column,
  dialog,
  label,
  scroll,
  slider,
  tabs,
  toggle,
  when,
  type UiNode,
} from '../../ui/index.ts';
import type { OpenScreen, Screen } from '../stack/screen.ts';
import { controlSettings, type ControlOptions } from './controls.ts';
import { MOTIONS, type Preferences } from './preferences.ts';
import { OVERLAY, type LookOptions } from './overlay.ts';
import { messageOr, wordsOf } from './words.ts';

const SCALES = [0.75, 1, 1.25, 1.5];

/** A tab of the game's own in `settingsScreen`. */
export interface SettingsPage {
  readonly title: string | (() => string);
  content(screen: OpenScreen): UiNode;
}

/** For `settingsScreen`. */
export interface SettingsScreenOptions extends LookOptions {
  /** In order. By default the three that are ready-made. One with nothing to set is left out. */
  readonly pages?: readonly ('sound' | 'controls' | 'display' | SettingsPage)[];
  readonly controls?: ControlOptions;
}

/** A screen with tabs for sound, controls and display. */
export function settingsScreen(preferences: Preferences, options: SettingsScreenOptions = {}): Screen {
  const say = wordsOf(preferences.frame);
  return {
    name: 'settings',
    ...OVERLAY,
    ...options.screen,
    open(screen) {
      const [first, ...others] = pagesOf(preferences, options).map(({ title, content }) => ({
        title,
        content: () => scroll({ grow: 1 }, content(screen)),
      }));
      const title = say('screens.settings');
      const warning = (): UiNode =>
        label(say('screens.unsaved'), { live: true, color: 'muted', textAlign: 'center' });
      // One height for every page, so that the tabs stay under the pointer.
      return dialog(
        {
          title,
          width: 560,
          maxWidth: '96%',
          height: 520,
          maxHeight: '96%',
          margin: 0,
          padding: 16,
          ...options.dialog,
        },
        first && others.length > 0
          ? tabs({ label: title, grow: 1, shrink: 1 }, first, ...others)
          : first?.content(),
        when(() => !preferences.stored, warning),
        button(say('screens.back'), () => screen.close()),
      );
    },
  };
}

function pagesOf(preferences: Preferences, { pages, controls }: SettingsScreenOptions): SettingsPage[] {
  const { frame } = preferences;
  const say = wordsOf(frame);
  const ready = {
    sound: preferences.buses.length > 0 && (() => volumeSettings(preferences)),
    controls:
      (controls?.bindings ?? frame.controls.bindingNames()).length > 0 &&
      ((screen: OpenScreen) => controlSettings(screen, preferences, controls)),
    display: () => displaySettings(preferences),
  };
  return (pages ?? (['sound', 'controls', 'display'] as const)).flatMap((page) => {
    if (typeof page !== 'string') return page;
    const content = ready[page];
    return content ? { title: say(`screens.${page}`), content } : [];
  });
}

/** A slider for each bus. */
export function volumeSettings(preferences: Preferences): UiNode {
  const { frame } = preferences;
  wordsOf(frame);
  const format = (value: number): string => openLocale(frame).number(value, { style: 'percent' });
  const sliderOf = (bus: string): UiNode =>
    slider(
      () => messageOr(frame, `screens.bus.${bus}`, bus),
      () => preferences.values.volumes[bus] ?? 1,
      (value) => preferences.set({ volumes: { [bus]: value } }),
      { min: 0, max: 1, step: 0.05, format },
    );
  return column({ gap: 8 }, preferences.buses.map(sliderOf));
}

/** The settings of language, fullscreen, theme, motion and scale, less those that have nothing to choose between. */
export function displaySettings(preferences: Preferences): UiNode {
  const { frame, themes } = preferences;
  return column(
    { gap: 8 },
    openLocale(frame).languages.length > 1 && languageSetting(preferences),
    openSystem(frame).canFullscreen && fullscreenSetting(preferences),
    Object.keys(themes).length > 1 && themeSetting(preferences),
    motionSetting(preferences),
    scaleSetting(preferences),
  );
}

/** A choice of the game's languages. */
export function languageSetting(preferences: Preferences): UiNode {
  const { frame } = preferences;
  const say = wordsOf(frame);
  const own = openLocale(frame).languages.map(({ tag, name }) => ({ value: tag, text: name }));
  return choice(
    say('screens.language'),
    [{ value: 'system', text: say('screens.system') }, ...own],
    () => own.find(({ value }) => value === preferences.values.language)?.value ?? 'system',
    (language) => preferences.set({ language }),
  );
}

/** A switch for fullscreen. It isn't stored, since no page may start in fullscreen. */
export function fullscreenSetting({ frame }: Pick<Preferences, 'frame'>): UiNode {
  const system = openSystem(frame);
  return toggle(
    wordsOf(frame)('screens.fullscreen'),
    () => system.fullscreen,
    (on) => void system.setFullscreen(on),
  );
}

/** A choice of the preferences' themes. */
export function themeSetting(preferences: Preferences): UiNode {
  const { frame, themes } = preferences;
  const say = wordsOf(frame);
  const all = Object.keys(themes).map((name) => ({
    value: name,
    text: () => messageOr(frame, `screens.theme.${name}`, name),
  }));
  if (themes.dark && themes.light) all.push({ value: 'system', text: say('screens.system') });
  return choice(
    say('screens.theme'),
    all,
    () => (all.find(({ value }) => value === preferences.values.theme) ?? all[0]!).value,
    (theme) => preferences.set({ theme }),
  );
}

/** A choice of full or reduced motion, or of whichever the player's machine asks for. */
export function motionSetting(preferences: Preferences): UiNode {
  const say = wordsOf(preferences.frame);
  return choice(
    say('screens.motion'),
    MOTIONS.map((value) => ({
      value,
      text: say(value === 'system' ? 'screens.system' : `screens.motion.${value}`),
    })),
    () => preferences.values.motion,
    (motion) => preferences.set({ motion }),
  );
}

/** A choice of the UI's scale. It goes in steps, since a slider would move from under the pointer as it changed the scale. */
export function scaleSetting(preferences: Preferences): UiNode {
  const { frame } = preferences;
  const scales = [...new Set([...SCALES, preferences.values.uiScale])].sort((a, b) => a - b);
  return choice(
    wordsOf(frame)('screens.scale'),
    scales.map((value) => ({ value, text: () => openLocale(frame).number(value, { style: 'percent' }) })),
    () => preferences.values.uiScale,
    (uiScale) => preferences.set({ uiScale }),
  );
}
