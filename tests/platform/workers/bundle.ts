import { join } from 'node:path';
import { build } from 'vite';
import { REPOSITORY } from '../../support/projects.ts';

/** The text of a classic script that serves the test tasks. `platform` is `node` or `browser`. */
export async function workerScript(platform) {
  const path = (file) => JSON.stringify(join(REPOSITORY, file));
  const code = `import { serveTasks } from ${path('src/platform/workers/index.ts')};
import { ${platform}Port as port } from ${path(`src/platform/workers/${platform}.ts`)};
import { tasks } from ${path('tests/platform/workers/tasks.ts')};
serveTasks(port(), tasks);`;
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    plugins: [
      {
        name: 'entry',
        resolveId: (id) => (id === 'entry' ? id : null),
        load: (id) => (id === 'entry' ? code : null),
      },
    ],
    build: {
      write: false,
      minify: false,
      rolldownOptions: {
        input: 'entry',
        external: /^node:/,
        output: { format: platform === 'node' ? 'cjs' : 'iife' },
      },
    },
  });
  return output[0].code;
}
