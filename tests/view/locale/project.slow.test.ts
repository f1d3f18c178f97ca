import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, execute, REPOSITORY, scratchProject } from '../../support/projects.ts';

// Each line that is marked must fail to compile, and no other may.
const VIEW = `import { openSettings } from 'tickwright/saves';
import { openPreferences, openScreens, preferenceFields, settingsScreen } from 'tickwright/ui';
import { boolean } from 'tickwright';
import { openLocale, view } from 'tickwright/view';
import { content } from '#content';
export default view({
  start(frame) {
    const { t } = openLocale(frame, content.en);
    t('menu.play');
    t('lines', { n: 1, name: 'Ada' });
    t('menu.paly'); // !
    t('lines'); // !
    t('lines', { n: 'one', name: 'Ada' }); // !
    const preferences = openPreferences(frame, openSettings(frame.host, { ...preferenceFields(), shake: boolean() }));
    openScreens(frame, { first: settingsScreen(preferences) });
  },
});
`;

test("a project's keys are typed, and check finds what a translation lacks", async () => {
  const lines = '{name}: {n, plural, one {# line} other {# lines}}';
  const paths = {
    tickwright: [join(REPOSITORY, 'dist/index.d.ts')],
    'tickwright/*': [join(REPOSITORY, 'dist/*.d.ts')],
    '#content': ['./.tickwright/content.ts'],
  };
  const root = scratchProject({
    'content/en.strings.json': { version: 1, strings: { menu: { play: 'Play' }, lines } },
    'content/fr.strings.json': { version: 1, strings: { lines } },
    'view/index.ts': VIEW,
    'tsconfig.json': {
      extends: join(REPOSITORY, 'tsconfig.base.json'),
      compilerOptions: { paths },
      include: ['view'],
    },
  });
  const checked = await cli(root, 'check');
  expect([checked.code, checked.stdout + checked.stderr]).toEqual([
    1,
    expect.stringMatching(/fr\.strings\.json:1:\d+ strings: lacks "menu\.play"/),
  ]);
  const { stdout } = await execute(process.execPath, [join(REPOSITORY, 'node_modules/typescript/bin/tsc')], {
    cwd: root,
  });
  const marked = VIEW.split('\n').flatMap((line, index) =>
    line.endsWith('// !') ? `view/index.ts(${index + 1}` : [],
  );
  expect(stdout.match(/^\S+\(\d+/gm), stdout).toEqual(marked);
});
