/** @module-tag long */
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { TEMPLATES } from '../../../src/tools/cli/templates.ts';
import { useBrowser } from '../../support/browser.ts';
import { readPng } from '../../support/golden.ts';
import { attempt, hostBuild, packEngine, succeed } from '../../support/installing.ts';
import { CORPUS, REPOSITORY, scratchFolder, writeFiles } from '../../support/projects.ts';

const browser = useBrowser();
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

/** Plays the built game with a real key, and has the installed engine verify the recording. */
async function play(game) {
  const address = `${await hostBuild(game)}?backend=webgl2&record`;
  const page = await browser.visit(address, { viewport: { width: 160, height: 90 } });
  page.setDefaultTimeout(90_000);
  await page.waitForFunction(() => globalThis.tickwright?.tick > 0);
  const before = await page.screenshot();
  await page.keyboard.down('KeyD');
  const pressedAt = await page.evaluate(() => tickwright.tick);
  await page.waitForFunction((tick) => tickwright.tick > tick + 20, pressedAt);
  const after = await page.screenshot();
  const [replay, hash] = await page.evaluate(() => [tickwright.recording(), tickwright.hash()]);
  await page.close();

  expect(after.equals(before), 'the picture stood still').toBe(false);
  expect(replay.inputs.some(({ actions }) => actions?.[0].includes(1))).toBe(true);
  writeFiles(game, { 'run.replay': replay });
  const verified = await succeed(game, 'npm exec --no -- tickwright replay run.replay --json');
  expect(JSON.parse(verified)).toMatchObject({ verified: true, hash });
}

const SOURCES = {
  async 'npm pack'(folder) {
    return { spec: await packEngine(folder), dependency: /^file:vendor\/tickwright-.*\.tgz$/ };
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
  'each template tests, builds and plays with the engine from %s',
  { timeout: 1_200_000 },
  async (source, { annotate }) => {
    const folder = scratchFolder({ 'tools/package.json': {} });
    const { spec, dependency } = await SOURCES[source](folder);
    await succeed(join(folder, 'tools'), `npm install "${spec}"`);
    const shipped = join(folder, 'tools/node_modules/tickwright/samples');
    expect(readdirSync(shipped)).toEqual([...TEMPLATES.values()].map(({ sample }) => sample).toSorted());
    expect(
      readdirSync(shipped, { recursive: true }).filter((path) => /\.tickwright|dist/.test(path)),
    ).toEqual([]);
    // The package has no src/, so a debugger needs the text in the maps.
    const { sourcesContent } = JSON.parse(
      readFileSync(join(shipped, '../dist/core/ecs/world.js.map'), 'utf8'),
    );
    expect(sourcesContent).toEqual([readFileSync(join(REPOSITORY, 'src/core/ecs/world.ts'), 'utf8')]);

    for (const template of TEMPLATES.keys()) {
      await succeed(
        join(folder, 'tools'),
        `npm exec --no -- tickwright new ../${template} --template ${template}`,
      );
      const root = join(folder, template);
      const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
      expect(dependencies.tickwright).toMatch(dependency);
      for (const line of ['npm install', 'npm test', 'npm run check', 'npm run build'])
        await succeed(root, line);
      await play(root);
    }

    const game = join(folder, '2d');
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
