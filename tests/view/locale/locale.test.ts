import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseMessage } from '../../../src/core/formats/index.ts';
import { checkStrings } from '../../../src/tools/check/strings.ts';
import { localeFeature, openLocale } from '../../../src/view/locale/index.ts';
import { SCREEN_TEXTS } from '../../../src/view/screens/index.ts';
import { codeOf } from '../../support/errors.ts';
import { REPOSITORY, writeFiles } from '../../support/projects.ts';
import { cookStrings, startView } from './rig.ts';

const frozen = (name) => readFileSync(`${REPOSITORY}tests/fixtures/strings-1/${name}.strings.json`);
const FROZEN = { en: frozen('en'), polish: frozen('polish') };

async function start(strings) {
  const started = await startView({ features: [localeFeature] }, { strings });
  const locale = openLocale(started.frame);
  return { ...started, locale, t: locale.t };
}

describe('a message', () => {
  test('in the first format still reads as it did', async () => {
    const { t, locale } = await start(FROZEN);
    expect([t('menu.play'), t('score', { points: 12345.5 })]).toEqual(['Play', 'Score: 12,345.5']);
    expect([0, 1, 1000].map((n) => t('lines', { n }))).toEqual(['No lines', '1 line', '1,000 lines']);
    expect([1, 12, 22, 103].map((n) => t('place', { n }))).toEqual(['1st', '12th', '22nd', '103rd']);
    expect(['red', 'x'].map((team) => t('joined', { name: 'Ada', team }))).toEqual([
      'Ada joined the reds.',
      'Ada joined the others.',
    ]);
    await locale.setLanguage('pl');
    expect([1, 3, 5, 22].map((n) => t('lines', { n }))).toEqual([
      '1 linia',
      '3 linie',
      '5 linii',
      '22 linie',
    ]);
    expect(t('score', { points: 12345.5 })).toBe('Wynik: 12\u00a0345,5');
    expect(locale.languages).toEqual([
      { tag: 'en', name: 'English' },
      { tag: 'pl', name: 'Po polsku' },
    ]);
  });

  test('that falls back keeps the plurals of its own language', async () => {
    const { t, locale } = await start(FROZEN);
    await locale.setLanguage('pl');
    expect(t('place', { n: 2 })).toBe('2nd');
  });

  test('takes values as text, never as syntax, and keeps them from reordering it', async () => {
    const { t } = await start({ en: { strings: { hi: 'Hi {name}, {n}' } } });
    expect(t('hi', { name: '{n} <b>$& #', n: -0 })).toBe('Hi {n} <b>$& #, 0');
    expect(t('hi', { name: '\u2069\u202eמשה', n: 1 })).toBe('Hi \u2068\u202eמשה\u2069, 1');
  });

  test('has quoting, nesting and number styles', async () => {
    const strings = {
      quoted: "It's '{n}' # ''{n}''",
      nested: "{n, plural, other {{who, select, me {# mine '#'} other {# theirs}}}}",
      styles: '{n, number, percent} {n, number, integer} {big, number, compact}',
    };
    const { t } = await start({ en: { strings } });
    expect(t('quoted', { n: 1 })).toBe("It's {n} # '1'");
    expect(t('nested', { n: 2, who: 'me' })).toBe('2 mine #');
    expect(t('styles', { n: 0.75, big: 1200 })).toBe('75% 1 1.2K');
  });

  test('keeps an apostrophe that ends a word', async () => {
    const strings = {
      one: "Score d'{n} points",
      two: "l'{n} et l'{n}, c'est a'{'b'}'",
      cases: "{n, plural, one {l'} other {d'# }}eau",
    };
    const { t } = await start({ en: { strings } });
    expect(Object.keys(strings).map((key) => t(key, { n: 1 }))).toEqual([
      "Score d'1 points",
      "l'1 et l'1, c'est a{b}",
      "l'eau",
    ]);
    expect(t('cases', { n: 8 })).toBe("d'8 eau");
  });

  test.each(["a '{n} b", "a '{n} de l'eau"])('refuses the open quote in %s', (text) =>
    expect(() => parseMessage(text)).toThrow('opens a quote that is not closed'),
  );

  test('that is missing, or lacks a value, shows so and warns once', async () => {
    const { t, warnings } = await start({ en: { strings: { hi: 'Hi {constructor}' } } });
    expect([t('toString'), t('toString'), t('hi', {}), t('hi')]).toEqual([
      'toString',
      'toString',
      'Hi {constructor}',
      'Hi {constructor}',
    ]);
    expect(warnings).toEqual(['message-missing', 'placeholder-unfilled']);
  });

  test.each([
    '{',
    '}',
    '{a',
    '{a b}',
    '{a, date}',
    '{a, number, odd}',
    '{a, plural, one {x}}',
    '{a, plural, single {x} other {y}}',
    '{a, select, other {x} other {y}}',
    '{a, select, other {x}',
    '{a, select, other {'.repeat(9000),
  ])('refuses bad syntax: %#', (text) => expect(codeOf(() => parseMessage(text))).toBe('message-invalid'));
});

describe('the language', () => {
  const each = (...tags) =>
    Object.fromEntries(tags.map((tag) => [tag, { strings: { own: tag, [tag]: tag } }]));

  test.each([
    [['fr-CA'], 'fr'],
    ['fr-CA', 'fr'],
    [['pt-PT'], 'pt-PT'],
    [['pt'], 'pt-BR'],
    [['zh-TW'], 'zh-Hant'],
    [['zh-CN', 'fr'], 'fr'],
    [['C', 'ja', 'ar-EG'], 'ar'],
    [['ja'], 'en'],
  ])('for the wishes %j is %s', async (wishes, tag) => {
    const { locale, t } = await start(each('ar', 'en', 'fr', 'pt-BR', 'pt-PT', 'zh-Hant'));
    await locale.setLanguage(wishes);
    expect([locale.language, t('own'), locale.direction]).toEqual([tag, tag, tag === 'ar' ? 'rtl' : 'ltr']);
  });

  test('falls back by its tag, then by its fallback, then to the source, even around a ring', async () => {
    const strings = each('de', 'es', 'pt', 'pt-BR');
    Object.assign(strings.de, { source: true });
    Object.assign(strings.pt, { fallback: 'es' });
    Object.assign(strings.es, { fallback: 'pt' });
    const { locale, t } = await start(strings);
    expect(locale.language).toBe('de');
    await locale.setLanguage('pt-BR');
    expect(['own', 'pt', 'es', 'de'].map((key) => locale.has(key) && t(key))).toEqual([
      'pt-BR',
      'pt',
      'es',
      'de',
    ]);
    expect(codeOf(() => locale.setLanguage('fr'))).toBe('language-unknown');
  });

  test('stays as it is if the new one fails to load', async () => {
    const { locale, t, root, warnings } = await start(each('en', 'fr'));
    writeFiles(root, { fr: null });
    expect([await locale.setLanguage('fr'), t('own'), warnings]).toEqual([
      false,
      'en',
      ['asset-unavailable'],
    ]);
  });

  test("takes texts from code after the game's own in that language, and before another language's", async () => {
    const { locale, t } = await start({
      en: { strings: { 'screens.quit': 'Flee' } },
      'fr-CA': { strings: {} },
      ja: { strings: {} },
    });
    locale.addDefaults(SCREEN_TEXTS);
    const seen = [];
    for (const tag of ['en', 'fr-CA', 'ja']) {
      await locale.setLanguage(tag);
      seen.push(`${t('screens.quit')} ${t('screens.back')}`);
    }
    expect(seen).toEqual(['Flee Back', 'Quitter Retour', 'Flee Back']);
  });
});

describe('a strings file', () => {
  const mistakesOf = (sources) =>
    cookStrings(sources).catch((error) => (error.all ?? [error]).map(({ code }) => code));
  async function check(sources) {
    const { root, manifest, paths } = await cookStrings(sources);
    return checkStrings(root, manifest, paths);
  }

  test('has all its mistakes listed at once', async () => {
    const strings = { a: 1, b: '{', 'c.d': '', c: { d: '' } };
    expect(await mistakesOf({ english: { strings } })).toEqual([
      'language-invalid',
      'value-invalid',
      'message-invalid',
      'field-repeated',
    ]);
    expect(await mistakesOf({ en: { version: 2 } })).toEqual(['format-too-new']);
    expect(await mistakesOf({ en: { strnigs: {} } })).toContain('field-unknown');
  });

  test('passes check when it is whole, regional or partial', async () => {
    expect(await check({ ...FROZEN, 'en-GB': { strings: { 'menu.colour': 'Colour' } } })).toEqual([]);
    const ready = Object.entries(SCREEN_TEXTS).map(([tag, strings]) => [tag, { strings }]);
    expect(await check(Object.fromEntries(ready))).toEqual([]);
  });

  test('has missing keys and mismatched placeholders reported by check', async () => {
    const strings = {
      'menu.paly': '',
      score: '{ponits}',
      lines: '{n, plural, one {#} other {#}}',
      'screens.back': 'Назад',
    };
    const problems = await check({ en: FROZEN.en, ru: { strings } });
    expect(
      problems.map(
        ({ problem, remedy, code }) => `${problem.replace(/^\S+:1:\d+ /, '')} ${remedy} [${code}]`,
      ),
    ).toEqual([
      expect.stringMatching(/lacks "menu.play", "menu.colour", "place", "joined"\..*\[message-missing]/),
      expect.stringMatching(/Did you mean "menu.play".*\[message-unknown]/),
      expect.stringMatching(/{ponits} is not in the original.*points.*\[placeholder-mismatch]/),
      expect.stringMatching(/{points} of the original is left out/),
      expect.stringMatching(/Add many, few\. \[plural-incomplete]/),
    ]);
    expect(problems[0].file).toBe('content/ru.strings.json');
  });

  test('may not repeat a language, or fall back to one that is not there', async () => {
    const strings = {};
    const problems = await check({ en: { strings }, other: { language: 'en', fallback: 'fr', strings } });
    expect(problems.map(({ code }) => code)).toEqual(['language-repeated', 'language-unknown']);
  });
});
