import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { tickwright } from './src/tools/build/plugin.ts';
import { cachedEngine, plainExports } from './tests/support/engine-modules.ts';

const everywhere = (pattern) => [`tests/**/${pattern}`, `samples/*/tests/**/${pattern}`];
const SLOW = everywhere('*.slow.test.ts');
const BROWSER = everywhere('*.browser.test.ts');

const TAGS = [{ name: 'long', description: 'A soak or a long end-to-end run, which `npm test` leaves out.' }];

const experimental = {
  fsModuleCache: true,
  fsModuleCachePath: fileURLToPath(new URL('.cache/vitest', import.meta.url)),
};

function project(name, test, mode = 'development') {
  return {
    plugins: [tickwright({ mode }), plainExports, cachedEngine(mode)],
    test: { name, experimental, tags: TAGS, testTimeout: 30_000, ...test },
  };
}

/** Counting work changes V8's flags for good, weighing the heap needs a quiet one, and a mock outlives its file. */
const ALONE = readdirSync(new URL('tests', import.meta.url), { recursive: true })
  .map((path) => `tests/${path.replaceAll('\\', '/')}`)
  .filter((path) => /(?<!\.slow|\.browser)\.test\.ts$/.test(path))
  .filter((path) =>
    /support\/work\.ts|node:v8|memoryUsage|vi\.mock/.test(
      readFileSync(new URL(path, import.meta.url), 'utf8'),
    ),
  );

/** Files share processes, since a new one takes over a second to load the engine and the tools. */
const shared = {
  isolate: false,
  setupFiles: 'tests/support/fresh-modules.ts',
  // The development checks make much short-lived garbage, and every core has a worker of its own.
  execArgv: ['--min-semi-space-size=64', '--max-semi-space-size=64', '--single-threaded-gc'],
};

function unitProjects(name, include, alone, mode) {
  return [
    project(name, { ...shared, include, exclude: [...SLOW, ...BROWSER, ...alone] }, mode),
    project(`${name}-alone`, { include: alone }, mode),
  ];
}

// These run the command line, which runs from dist/.
const patient = {
  ...shared,
  testTimeout: 120_000,
  hookTimeout: 120_000,
  globalSetup: 'tests/support/build-package.ts',
  // Node loads it as it stands, far faster than Vitest's module runner.
  server: { deps: { external: [/\/dist\/vite\.js$/] } },
};

/** Installing the package takes longest by far, and would leave the other cores idle if it came late. */
class InstallFirst extends BaseSequencer {
  async sort(files) {
    const installs = ({ moduleId }) => moduleId.endsWith('/installed.browser.test.ts');
    return (await super.sort(files)).sort((one, other) => installs(other) - installs(one));
  }
}

export default defineConfig({
  test: {
    // The default leaves a core free, which on two cores is half the machine.
    maxWorkers: availableParallelism(),
    experimental,
    sequence: { sequencer: InstallFirst },
    projects: [
      ...unitProjects('unit', everywhere('*.test.ts'), ALONE),
      ...unitProjects(
        'shipping',
        ['tests/{core/ecs,sim}/**/*.test.ts'],
        ALONE.filter((path) => /^tests\/(?:core\/ecs|sim)\//.test(path)),
        'shipping',
      ),
      project('slow', { ...patient, include: SLOW, sequence: { groupOrder: 1 } }),
      // Software rendering takes most of the machine, and a second file fills its waits.
      project('browser', {
        ...patient,
        include: BROWSER,
        maxWorkers: 2,
        // Projects with as many workers can share a group, and then no core waits for the other's last file.
        sequence: { groupOrder: availableParallelism() === 2 ? 1 : 2 },
      }),
    ],
  },
});
