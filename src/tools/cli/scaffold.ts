import { CONFIG_FILE, type ProjectConfig } from '../../runtime/config/index.ts';
import { CONTENT_MODULE, ENGINE_PACKAGE, PROJECT_MODULE, STATE_FOLDER } from '../cook/index.ts';

const VITEST_CONFIG = `import { tickwright } from 'tickwright/vite';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [tickwright()],
  test: { include: ['tests/**/*.test.ts'] },
});
`;

/** The files that make a copy of a sample a project of its own. `engine` is what package.json asks for. */
export function scaffold(config: ProjectConfig, packageName: string, engine: string): Record<string, string> {
  const tools = ['oxlint', 'typescript', 'vitest'].map((tool) => [
    tool,
    ENGINE_PACKAGE.devDependencies[tool],
  ]);
  return {
    [CONFIG_FILE]: json(config),
    'package.json': json({
      name: packageName,
      private: true,
      type: 'module',
      engines: ENGINE_PACKAGE.engines,
      scripts: {
        dev: 'tickwright dev',
        edit: 'tickwright edit',
        build: 'tickwright build',
        test: 'vitest run',
        lint: 'oxlint',
        typecheck: 'tickwright cook && tsc',
      },
      dependencies: { tickwright: engine },
      devDependencies: Object.fromEntries(tools),
      // From git or a checkout the engine builds itself on install, which npm wants approved.
      ...(/^(?:git|file:(?!vendor\/))/.test(engine) && { allowScripts: { [engine]: true } }),
    }),
    'tsconfig.json': json({
      extends: 'tickwright/tsconfig.base.json',
      compilerOptions: {
        types: ['vite/client'],
        paths: { '#content': [`./${CONTENT_MODULE}`], '#project': [`./${PROJECT_MODULE}`] },
      },
      include: ['rules', 'view', 'terminal', 'server', 'editor', 'tests'],
    }),
    '.oxlintrc.json': json({
      extends: ['./node_modules/tickwright/lint/game.json'],
      ignorePatterns: ['/content', '/dist', '/dist-server', STATE_FOLDER, 'node_modules'],
    }),
    'vitest.config.js': VITEST_CONFIG,
    '.gitignore': `node_modules/\n/dist/\n/dist-server/\n${STATE_FOLDER}/\n`,
  };
}

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
