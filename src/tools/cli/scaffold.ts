import { CONFIG_FILE, type ProjectConfig } from '../../runtime/config/index.ts';
import { CONTENT_MODULE, ENGINE_PACKAGE, PROJECT_MODULE, STATE_FOLDER } from '../cook/index.ts';

const VITEST_CONFIG = `import { tickwright } from 'tickwright/vite';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [tickwright()],
  // A test may play minutes of a game.
  test: { include: ['tests/**/*.test.ts'], testTimeout: 60_000 },
});
`;

/** It names nothing of any one template, so that it stays true as the game grows. */
const AGENTS_GUIDE = `# Working on this game

It is made with Tickwright. The manual is in \`node_modules/tickwright/docs/\`: start with \`tutorial.md\`, \`rules.md\` and
\`world.md\`. \`errors.md\` says how to read an error, and where to find its code.

- \`rules/\` is a deterministic simulation: components, systems and commands.
- \`view/\` has cameras, the HUD and sounds. It reads the world and sends input, and never writes to the world.
- \`content/\` has art, sounds and scenes. Code names them through \`#content\`, never by path.
- \`tests/\` play the game with \`simulate\`, and need no browser or mocks.
- \`.tickwright/\` and \`dist/\` are generated. The \`id\` in \`tickwright.json\` scopes players' saves, so keep it.

## In the rules

- Keep all state in components and resources, never in a module's variables or a closure.
- Use \`tick.random\`, \`tick.time\` and \`timer\`, never \`Math.random\`, \`Date\`, \`setTimeout\`, the DOM or I/O.
- Read actions with \`tick.input\`, and tell the view of a moment with \`tick.emit\`.
- Change a component through \`write(Kind)\` in a query, or \`tick.write\`.
- A system runs only if \`rules/index.ts\` lists it, and in that order.
- Online, list in \`replicate\` whatever clients draw or predict.

## Commands

After each change, run the first two.

- \`npm test\` runs the tests.
- \`npm run check\` checks content, determinism, types and lint.
- \`npm run fuzz\` plays at random, and shrinks a failure to a replay.
- \`npx tickwright shot --ticks 60 --out .tickwright/shot.png\` takes a picture, to see a change.
- \`npm run dev\` serves the game, and \`npm run edit\` opens the editor. Both run until they are stopped.
- \`npx tickwright mcp\` lets a model edit scenes and play, over the Model Context Protocol.
- \`npm run build\` writes the site to \`dist/\`.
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
        check: 'tickwright check && tsc && oxlint',
        fuzz: 'tickwright fuzz',
        lint: 'oxlint',
        typecheck: 'tickwright cook && tsc',
      },
      dependencies: { tickwright: engine },
      devDependencies: Object.fromEntries(tools),
      // From git or a checkout the engine builds itself on install, which npm wants approved. A tarball is
      // built already, but npm warns unless it is told so.
      ...(/^(?:git|file:)/.test(engine) && {
        allowScripts: { [engine]: !engine.startsWith('file:vendor/') },
      }),
    }),
    'tsconfig.json': json({
      extends: 'tickwright/tsconfig.base.json',
      compilerOptions: {
        types: ['vite/client', 'tickwright/shaders'],
        paths: { '#content': [`./${CONTENT_MODULE}`], '#project': [`./${PROJECT_MODULE}`] },
      },
      include: ['rules', 'view', 'terminal', 'server', 'bots', 'editor', 'tests'],
    }),
    '.oxlintrc.json': json({
      extends: ['./node_modules/tickwright/lint/game.json'],
      ignorePatterns: ['/content', '/dist', '/dist-server', STATE_FOLDER, 'node_modules'],
    }),
    'vitest.config.js': VITEST_CONFIG,
    'AGENTS.md': AGENTS_GUIDE,
    // A checkout on Windows would otherwise build other bytes.
    '.gitattributes': '* text=auto eol=lf\n',
    '.gitignore': `node_modules/\n/dist/\n/dist-server/\n${STATE_FOLDER}/\n`,
  };
}

function json(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
