/** @module-tag long */
import { cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { readPng } from '../../support/golden.ts';
import { CORPUS, execute, REPOSITORY, scratchFolder, writeFiles } from '../../support/projects.ts';

const BACKGROUND = [255, 0, 255];
const SIZE = { width: 256, height: 96 };

/** Where each frame lies in its source was worked out apart from the cooker. */
const SHEETS = {
  spaced: {
    path: 'tiled/roguelike/assets/kenney_roguelike-rpg-pack/roguelikeSheet_transparent.png',
    grid: { width: 16, height: 16, spacing: 1 },
    frames: { 0: [0, 0], 56: [952, 0], 526: [221, 153], 1764: [918, 510] },
  },
  paletted: {
    path: 'ldtk/samples/atlas/Inca_back2_by_Kronbits.png',
    grid: { width: 32, height: 32 },
    frames: { 0: [0, 0], 7: [64, 32], 21: [32, 128], 34: [128, 192] },
  },
};

/** Each frame's top left corner in the picture: a row for each sheet. */
const PLACED = Object.entries(SHEETS).flatMap(([name, { frames }], row) =>
  Object.entries(frames).map(([frame, from], column) => ({
    name,
    frame,
    from,
    left: 8 + column * 64,
    top: 8 + row * 40,
  })),
);

const spawns = PLACED.map(({ name, frame, left, top }) => {
  const at = `Transform2({ x: ${left - SIZE.width / 2}, y: ${SIZE.height / 2 - top} })`;
  return `tick.spawn(${at}, Sprite({ image: content.sheets.${name}, frame: ${frame}, pivot: { x: 0, y: 1 } }));`;
});

const GALLERY = {
  'rules/index.ts': `import { rules, Sprite, Transform2 } from 'tickwright';
import { content } from '#content';
export default rules({ start(tick) { ${spawns.join('\n')} } });`,
  'view/index.ts': "import { view } from 'tickwright/view';\nexport default view({ background: '#f0f' });",
};

async function expectedPicture() {
  const cutOut = async ({ name, from: [x, y], left, top }) => {
    const { path, grid } = SHEETS[name];
    const area = { left: x, top: y, width: grid.width, height: grid.height };
    return { input: await sharp(join(CORPUS, path)).extract(area).png().toBuffer(), left, top };
  };
  const [r, g, b] = BACKGROUND;
  const canvas = sharp({ create: { ...SIZE, channels: 4, background: { r, g, b } } });
  return new Uint8Array(
    await canvas
      .composite(await Promise.all(PLACED.map(cutOut)))
      .raw()
      .toBuffer(),
  );
}

/** Runs a line as a user would type it. */
function attempt(cwd, line) {
  const env = { npm_config_prefer_offline: 'true', npm_config_audit: 'false', npm_config_fund: 'false' };
  return execute(line, [], { cwd, shell: true, env });
}

async function succeed(cwd, line) {
  const { code, stdout, stderr } = await attempt(cwd, line);
  expect(code, `${line}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

const SOURCES = {
  async 'npm pack'(folder) {
    const [{ filename }] = JSON.parse(
      await succeed(REPOSITORY, `npm pack --json --pack-destination "${folder}"`),
    );
    return { spec: join(folder, filename), dependency: /^file:vendor\/tickwright-.*\.tgz$/ };
  },

  /** A commit of the working tree, which has no dist/, so that npm must build it. */
  async 'a git URL'(folder) {
    const clone = join(folder, 'engine');
    const listed = await succeed(REPOSITORY, 'git ls-files -z --cached --others --exclude-standard');
    for (const path of listed.split('\0').filter((name) => name && existsSync(join(REPOSITORY, name))))
      cpSync(join(REPOSITORY, path), join(clone, path));
    const commit =
      'git -c user.name=Test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm Copy';
    await succeed(clone, `git init -q && git add . && ${commit}`);
    return { spec: `git+${pathToFileURL(clone)}`, dependency: /^git\+file:.*#[0-9a-f]{40}$/ };
  },
};

test.for(Object.keys(SOURCES))(
  'a new game works with the engine from %s',
  { timeout: 600_000 },
  async (source, { annotate }) => {
    const folder = scratchFolder({ 'tools/package.json': {} });
    const { spec, dependency } = await SOURCES[source](folder);
    await succeed(join(folder, 'tools'), `npm install "${spec}"`);
    await succeed(join(folder, 'tools'), 'npm exec --no -- tickwright new ../game');

    const game = join(folder, 'game');
    expect(JSON.parse(readFileSync(join(game, 'package.json'), 'utf8')).dependencies.tickwright).toMatch(
      dependency,
    );
    await succeed(game, 'npm install');
    for (const script of ['test', 'lint', 'typecheck', 'build']) await succeed(game, `npm run ${script}`);

    writeFiles(game, {
      'rules/bad.ts': "import { content } from '#content';\nexport const a = [Math.random(), content.none];",
    });
    expect((await attempt(game, 'npm run lint')).stdout).toContain('Math.random');
    expect((await attempt(game, 'npm run typecheck')).stdout).toContain("'none' does not exist");

    if (!CORPUS) return void (await annotate('Real sheets were skipped: TICKWRIGHT_CORPUS is unset.'));
    writeFiles(game, GALLERY);
    for (const [name, { path, grid }] of Object.entries(SHEETS)) {
      const file = `content/sheets/${name}.png`;
      writeFiles(game, { [file]: readFileSync(join(CORPUS, path)), [`${file}.json`]: { grid } });
    }
    const expected = await expectedPicture();
    mkdirSync(join(REPOSITORY, 'tests/output'), { recursive: true });
    for (const backend of ['webgpu', 'webgl2']) {
      const out = join(REPOSITORY, `tests/output/sheets-${backend}.png`);
      await succeed(
        game,
        `npm exec --no -- tickwright shot --out "${out}" --backend ${backend} --size ${SIZE.width}x${SIZE.height}`,
      );
      const { data } = await readPng(out);
      expect(data.filter((value, i) => value !== expected[i]).length, `differing channels in ${out}`).toBe(0);
    }
  },
);
