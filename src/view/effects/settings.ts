import { DEVELOPMENT } from '#mode';
import { fail, suggest } from '../../core/errors/index.ts';
import { QUALITIES, type Quality } from '../meshes/index.ts';

/** What one of an effect's settings starts as, and may be. */
export interface SettingRule<Value> {
  /** One value, or one for each tier. */
  readonly initial: Value | Readonly<Record<Quality, Value>>;
  /** The least and the most, of a number. */
  readonly range?: readonly [number, number];
  readonly whole?: boolean;
  readonly among?: readonly Value[];
  /** For any other kind of value. Gives the remedy for one that won't do. */
  readonly check?: (value: unknown) => string | false;
}

export type SettingRules<Settings> = { readonly [Name in keyof Settings]-?: SettingRule<Settings[Name]> };

/** What a game may give an effect. One that is left out follows the view's `quality`. */
export type EffectOptions<Settings> = {
  -readonly [Name in keyof Settings]?: Settings[Name] | undefined;
} & {
  /** False switches it off, and true has it on at any `quality`. */
  enabled?: boolean | undefined;
};

type Rules = Readonly<Record<string, SettingRule<unknown>>>;
type Given = Readonly<Record<string, unknown>>;

interface Described {
  readonly name: string;
  readonly from?: Quality;
  readonly settings?: object;
}

function rulesOf({ from = 'low', settings }: Described): Rules {
  const tiers = QUALITIES.map((quality, rank) => [quality, rank >= QUALITIES.indexOf(from)]);
  return { ...settings, enabled: { initial: Object.fromEntries(tiers) } };
}

function initialOf({ initial }: SettingRule<unknown>, quality: Quality): unknown {
  const tiers = initial as Partial<Record<Quality, unknown>> | undefined;
  return tiers?.[quality] ?? tiers?.high ?? initial;
}

function remedyFor(rule: SettingRule<unknown>, value: unknown): string | false {
  const { range, whole, among, check } = rule;
  if (among) return !among.includes(value) && suggest(String(value), among.map(String));
  if (range) {
    const fits = typeof value === 'number' && value >= range[0] && value <= range[1];
    return (
      !(fits && (!whole || Number.isInteger(value))) &&
      `Give a ${whole ? 'whole ' : ''}number from ${range[0]} to ${range[1]}.`
    );
  }
  if (check) return check(value);
  return typeof initialOf(rule, 'high') === 'boolean' && typeof value !== 'boolean' && 'Give true or false.';
}

/** Each read gives what the game has set by then, or the tier's value in place of one that is absent or unusable. */
export function liveSettings(
  effect: Described,
  given: () => Given | undefined,
  quality: () => Quality,
): Given {
  const settings = {};
  for (const [name, rule] of Object.entries(rulesOf(effect)))
    Object.defineProperty(settings, name, {
      enumerable: true,
      get() {
        const value = given()?.[name];
        return value === undefined || remedyFor(rule, value) ? initialOf(rule, quality()) : value;
      },
    });
  return settings;
}

/** In development, a bad setting throws where it is given or written. */
export function guardedOptions<Options extends object>(effect: Described, options: Options): Options {
  if (!DEVELOPMENT) return options;
  const rules = new Map(Object.entries(rulesOf(effect)));
  function check(name: string, value: unknown): void {
    const rule =
      rules.get(name) ??
      fail('effect-invalid', `${effect.name} has no setting "${name}".`, suggest(name, [...rules.keys()]));
    const remedy = value !== undefined && remedyFor(rule, value);
    const shown = typeof value === 'string' ? `"${value}"` : String(value);
    if (remedy) fail('effect-invalid', `The ${name} of ${effect.name} is ${shown}.`, remedy);
  }
  for (const [name, value] of Object.entries(options)) check(name, value);
  return new Proxy(options, {
    set(target, name: string, value) {
      check(name, value);
      return Reflect.set(target, name, value);
    },
  });
}
