import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { tickwright } from './src/tools/build/plugin.ts';

const everywhere = (pattern) => [`tests/**/${pattern}`, `samples/*/tests/**/${pattern}`];
const SLOW = everywhere('*.slow.test.ts');
const BROWSER = everywhere('*.browser.test.ts');

function project(name, test, mode = 'development') {
  return { plugins: [tickwright({ mode })], test: { name, testTimeout: 30_000, ...test } };
}

// These run the command line, which runs from dist/.
const patient = {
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
    sequence: { sequencer: InstallFirst },
    projects: [
      project('unit', { include: everywhere('*.test.ts'), exclude: [...SLOW, ...BROWSER] }),
      project(
        'shipping',
        { include: ['tests/{core/ecs,sim}/**/*.test.ts'], exclude: [...SLOW, ...BROWSER] },
        'shipping',
      ),
      project('slow', { ...patient, include: SLOW, sequence: { groupOrder: 1 } }),
      // Software rendering takes most of the machine, and a second file fills its waits.
      project('browser', { ...patient, include: BROWSER, maxWorkers: 2, sequence: { groupOrder: 2 } }),
    ],
  },
});
