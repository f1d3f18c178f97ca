import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { asset } from '../../../src/core/assets/index.ts';
import { tuningKindName } from '../../../src/core/formats/index.ts';
import { Intake, list, oneOf, string, struct, union } from '../../../src/core/schema/index.ts';
import { Material, Sprite } from '../../../src/sim/appearance/index.ts';
import { TileLayer } from '../../../src/sim/tilemap/index.ts';
import { openProject } from '../../../src/tools/authoring/disk/index.ts';
import { IMPORTERS } from '../../../src/tools/cook/importers.ts';
import { sketchOf, structFrom } from '../../../src/tools/editor/line/schema-sketch.ts';
import { initialOf, withInitial } from '../../../src/tools/editor/page/assets/initials.ts';
import { changeAssets, makeFolder } from '../../../src/tools/editor/server/assets/changes.ts';
import { detailsOf, listAssets } from '../../../src/tools/editor/server/assets/listing.ts';
import { ProjectFiles } from '../../../src/tools/editor/server/assets/project-files.ts';
import { Staging } from '../../../src/tools/editor/server/assets/staging.ts';
import { codeOf } from '../../support/errors.ts';
import { scratchFolder, scratchProject } from '../../support/projects.ts';

const KINDS = {
  Sprite,
  Material,
  TileLayer,
  Sign: {
    schema: struct({
      words: string(),
      mood: oneOf(['hero', 'calm']),
      gifts: list(union({ picture: { of: asset('image') } })),
    }),
  },
  [tuningKindName('balance')]: { schema: struct({ icon: asset('image') }) },
};
const PIXELS = new Uint8Array([0x89, 0xff, 0, 1]);
const scene = (...entities) => ({
  version: 1,
  entities: entities.map((one, at) => ({ id: `e${at}`, ...one })),
});
const code = (body) => `import { content } from '#content';\n${body}\n`;

function projectOf(files) {
  const root = scratchProject(files);
  const master = openProject(root);
  onTestFinished(() => master.close());
  master.schemas = { findKind: (name) => KINDS[name] };
  const memo = new Map();
  const now = () => new ProjectFiles(root, master, IMPORTERS, memo);
  const change = (wanted, agreed) => changeAssets(now(), wanted, agreed);
  let uploads = 0;
  return {
    root,
    master,
    now,
    change,
    move: (from, to, agreed) =>
      change({ kind: 'move', moves: [[`content/${from}`, `content/${to}`]] }, agreed),
    text: (path) => readFileSync(join(root, path), 'utf8'),
    json: (path) => JSON.parse(readFileSync(join(root, path), 'utf8')),
    content: () =>
      [...now().files].filter((path) => path.startsWith('content/')).map((path) => path.slice(8)),
    bytes: () => [...now().files].map((path) => [path, readFileSync(join(root, path), 'latin1')]),
    stage(staged, folder = 'content') {
      const upload = `u${uploads++}`;
      for (const [path, data] of Object.entries(staged))
        new Staging(root, upload).write(path, data.constructor === Object ? JSON.stringify(data) : data);
      return { kind: 'import', upload, folder };
    },
  };
}

describe('a rename', () => {
  test('mends every kind of reference in one step, which undoes to the same bytes', () => {
    const game = projectOf({
      'content/hero.png': PIXELS,
      'content/hero.png.json': { filter: 'nearest' },
      'content/cave.scene.json': `\uFEFF// Kept.\r\n${JSON.stringify(
        scene(
          {
            name: 'hero',
            Sprite: { image: 'hero' },
            Sign: { mood: 'hero', gifts: [{ kind: 'picture', of: 'hero' }] },
          },
          { prefab: 'gold', overrides: { hand: { name: 'hero', Sprite: { image: 'hero' } } } },
        ),
      )}`,
      'content/gold.prefab.json': scene({ Material: { map: 'hero', params: { noise: 'hero' } } }),
      'content/balance.tuning.json': { version: 1, values: { icon: 'hero' } },
      'content/puff.emitter.json': { version: 1, layers: [{ image: 'hero' }] },
      'content/all.atlas.json': { images: ['hero.png'] },
      'content/models/box.gltf': { images: [{ uri: '../hero.png' }], nodes: [{ name: 'hero' }] },
      'content/set.tsx': '<?xml version="1.0"?>\n<tileset name="hero"><image source="hero.png"/></tileset>',
      'content/world.ldtk': { defs: { tilesets: [{ relPath: 'hero.png' }] } },
      'art/set.tsj': { image: '../content/hero.png' },
      'tickwright.json': { version: 1, id: 'scratch', content: { hero: { bundle: 'late' } } },
      'rules/hero.ts': code("/* é😀 */ use(content.hero, content['hero'].name, other.content.hero, 'hero');"),
    });
    const before = game.bytes();

    const { done, broken } = game.move('hero.png', 'cast/R&D man.png');
    expect({ done, broken }).toEqual({ done: true, broken: [] });
    const name = 'cast/R&D man';
    expect(game.text('content/cave.scene.json')).toBe(
      `\uFEFF// Kept.\r\n${JSON.stringify(
        scene(
          {
            name: 'hero',
            Sprite: { image: name },
            Sign: { mood: 'hero', gifts: [{ kind: 'picture', of: name }] },
          },
          { prefab: 'gold', overrides: { hand: { name: 'hero', Sprite: { image: name } } } },
        ),
      )}`,
    );
    expect(game.json('content/gold.prefab.json')).toEqual(
      scene({ Material: { map: name, params: { noise: name } } }),
    );
    expect(game.json('content/balance.tuning.json').values.icon).toBe(name);
    expect(game.json('content/puff.emitter.json').layers[0].image).toBe(name);
    expect(game.json('content/all.atlas.json').images).toEqual([`${name}.png`]);
    expect(game.json('content/models/box.gltf')).toEqual({
      images: [{ uri: '../cast/R%26D%20man.png' }],
      nodes: [{ name: 'hero' }],
    });
    expect(game.text('content/set.tsx')).toContain('name="hero"><image source="cast/R&amp;D man.png"/>');
    expect(game.json('content/world.ldtk').defs.tilesets[0].relPath).toBe(`${name}.png`);
    expect(game.json('art/set.tsj').image).toBe(`../content/${name}.png`);
    expect(game.json('tickwright.json').content).toEqual({ [name]: { bundle: 'late' } });
    expect(game.json(`content/${name}.png.json`)).toEqual({ filter: 'nearest' });
    expect(game.text('rules/hero.ts')).toBe(
      code(
        "/* é😀 */ use(content.cast['R&D man'], content.cast['R&D man'].name, other.content.hero, 'hero');",
      ),
    );

    const after = game.bytes();
    expect(game.master.history.done).toEqual(['Move hero.png']);
    game.master.undo();
    expect(game.bytes()).toEqual(before);
    game.master.redo();
    expect(game.bytes()).toEqual(after);
  });

  test('of a folder mends paths out of it and into it, and leaves those within it', () => {
    const game = projectOf({
      'content/tiles.png': PIXELS,
      'content/levels/jump.wav': PIXELS,
      'content/levels/one.scene.json': { $schema: '../../.tickwright/schemas/scene.schema.json', ...scene() },
      'content/levels/set.tsx': '<tileset><image source="../tiles.png"/></tileset>',
      'content/levels/two.tmx': '<map tilewidth="8"><tileset source="set.tsx"/></map>',
      'content/sounds.bank.json': { cues: { jump: { variations: ['levels/jump'] } } },
      'tickwright.json': {
        version: 1,
        id: 'scratch',
        scene: 'levels/one',
        content: { 'levels/*.wav': { stream: true } },
      },
      'rules/levels.ts': code(
        'const { one } = content.levels;\nload(content.levels[name]);\ntype T = typeof content.levels.two;',
      ),
    });
    makeFolder(game.now(), 'content/levels/empty');

    expect(game.move('levels', 'act/first').done).toBe(true);
    expect(game.json('tickwright.json')).toMatchObject({
      scene: 'act/first/one',
      content: { 'act/first/*.wav': {} },
    });
    expect(game.json('content/act/first/one.scene.json').$schema).toBe(
      '../../../.tickwright/schemas/scene.schema.json',
    );
    expect(game.text('content/act/first/set.tsx')).toContain('"../../tiles.png"');
    expect(game.text('content/act/first/two.tmx')).toContain('"set.tsx"');
    expect(game.json('content/sounds.bank.json').cues.jump.variations).toEqual(['act/first/jump']);
    expect(game.text('rules/levels.ts')).toBe(
      code(
        'const { one } = content.act.first;\nload(content.act.first[name]);\ntype T = typeof content.act.first.two;',
      ),
    );
    expect([...game.now().folders].filter((path) => path.startsWith('content/'))).toEqual([
      'content/act',
      'content/act/first',
      'content/act/first/empty',
    ]);
  });

  test('follows the names of files that come to share one, and that cease to', () => {
    const game = projectOf({
      'content/hero.png': PIXELS,
      'content/step.wav': PIXELS,
      'content/cave.scene.json': scene({ Sprite: { image: 'hero' } }),
      'rules/hero.ts': code('use(content.hero, content.step);'),
    });
    expect(game.move('step.wav', 'Hero.wav').renamed).toEqual([['hero', 'hero.png']]);
    expect(game.text('rules/hero.ts')).toBe(code("use(content['hero.png'], content['Hero.wav']);"));
    expect(game.json('content/cave.scene.json').entities[0].Sprite.image).toBe('hero.png');

    game.change({ kind: 'delete', paths: ['content/Hero.wav'] }, true);
    expect(game.text('rules/hero.ts')).toBe(code("use(content.hero, content['Hero.wav']);"));
    game.change(game.stage({ 'hero/hat.png': PIXELS }));
    expect(game.json('content/cave.scene.json').entities[0].Sprite.image).toBe('hero.png');
  });

  test('lists what it cannot be sure of, and changes nothing until that is agreed to', () => {
    const files = {
      'content/foes/bat.prefab.json': scene({}),
      'content/foes/rat.prefab.json': scene({}),
      'content/cave.scene.json': scene({ Sign: { words: 'foes/bat' } }, { Gone: { what: 'foes/bat' } }),
      'content/waves.json': ['foes/bat'],
      'content/map.tmx': '<map tilewidth="8"><object class="Bat"/></map>',
      'content/torn.scene.json': '{ "version": 1, "entities": [{ "id": "a", "prefab": "foes/bat" }',
      'rules/any.ts': code('use(content.foes[name]);'),
      'rules/picked.ts': code('const { bat } = content.foes;'),
      'rules/shadowed.ts': code('const first = (content) => content.foes.bat;'),
      'rules/torn.ts': code('use(content.foes.bat'),
      'rules/unaffected.ts': code('const { rat } = content.foes;'),
    };
    const game = projectOf({
      ...files,
      'tickwright.json': { version: 1, id: 'a', content: { foes: { bundle: 'b' } } },
    });
    const before = game.bytes();

    const { done, broken } = game.move('foes/bat.prefab.json', 'moth.prefab.json');
    expect(done).toBe(false);
    expect(game.bytes()).toEqual(before);
    expect(broken.map(({ file, line }) => `${file}:${line}`)).toEqual([
      'content/cave.scene.json:1',
      'content/cave.scene.json:1',
      'content/map.tmx:1',
      'content/torn.scene.json:1',
      'content/waves.json:1',
      'rules/any.ts:2',
      'rules/picked.ts:2',
      'rules/shadowed.ts:2',
      'rules/torn.ts:2',
      'tickwright.json:1',
    ]);
    expect(game.move('foes/bat.prefab.json', 'moth.prefab.json', true)).toMatchObject({
      done: true,
      mended: [],
    });
    expect(game.content()).toContain('moth.prefab.json');
  });

  test('mends an open scene as it stands, with its unsaved work', () => {
    const game = projectOf({ 'content/hero.png': PIXELS, 'content/cave.scene.json': scene({}) });
    const file = 'content/cave.scene.json';
    const operations = [{ op: 'set', file, id: 'e0', path: ['Sprite'], value: { image: 'hero' } }];
    game.master.apply({ name: 'Dress', operations, checkValues: false });
    game.move('hero.png', 'knight.png');
    expect(game.master.entities(file).get('e0').Sprite).toEqual({ image: 'knight' });
    game.master.undo();
    game.master.undo();
    expect(game.master.entities(file).text).toBe(JSON.stringify(scene({})));
  });

  test.each([
    ['hero.png', 'BAT.png', 'file-taken'],
    ['hero.png', 'Art/hero.png', 'file-taken'],
    ['hero.png', 'bat.png/hero.png', 'file-taken'],
    ['hero.png', 'hero.wav', 'move-refused'],
    ['waves.json', 'hero.png.json', 'move-refused'],
    ['waves.json', 'hero.json', 'asset-name-taken'],
    ['art', 'art/inner', 'move-refused'],
    ['hero.png', '../hero.png', 'path-refused'],
    ['hero.png', '.hero.png', 'path-refused'],
    ['hero.png', 'what?.png', 'path-refused'],
    ['hero.png', 'out/hero.png', 'path-outside'],
    ['gone.png', 'here.png', 'file-missing'],
  ])('of %s to %s is refused with %s', (from, to, expected) => {
    const game = projectOf({
      'content/hero.png': PIXELS,
      'content/bat.png': PIXELS,
      'content/art/a.png': PIXELS,
      'content/waves.json': [],
    });
    const outside = scratchFolder();
    symlinkSync(outside, join(game.root, 'content/out'), 'junction');
    const before = game.bytes();
    expect(codeOf(() => game.move(from, to))).toBe(expected);
    expect([game.bytes(), readdirSync(outside)]).toEqual([before, []]);
  });

  test('of a Tiled map renames its level too, and leaves the levels of other maps', () => {
    const layers = (map, level) =>
      scene({ TileLayer: { map, level } }, { TileLayer: { map: 'world', level: 'cave' } });
    const game = projectOf({
      'content/cave.tmj': { layers: [] },
      'content/world.ldtk': { levels: [] },
      'content/one.scene.json': layers('cave', 'cave'),
    });
    expect(game.move('cave.tmj', 'deep/mine.tmj')).toMatchObject({ done: true, broken: [] });
    expect(game.json('content/one.scene.json')).toEqual(layers('deep/mine', 'mine'));
  });

  test('of a scene takes its baked light along', () => {
    const game = projectOf({ 'content/hall.scene.json': scene(), 'content/hall.light.baked': PIXELS });
    expect(game.move('hall.scene.json', 'rooms/den.scene.json')).toMatchObject({ done: true, broken: [] });
    expect(game.content().sort()).toEqual(['rooms/den.light.baked', 'rooms/den.scene.json']);
  });

  test('may change only the case', () => {
    const game = projectOf({ 'content/art/hero.png': PIXELS });
    game.move('art/hero.png', 'art/Hero.png');
    game.move('art', 'Art');
    expect(game.content()).toEqual(['Art/Hero.png']);
  });
});

test('no folder is made in a hidden one through a link', () => {
  const game = projectOf({ '.git/config': '', 'content/bat.png': PIXELS });
  symlinkSync(join(game.root, '.git'), join(game.root, 'content/git'), 'junction');
  expect(codeOf(() => makeFolder(game.now(), 'content/git/new'))).toBe('path-refused');
  expect(readdirSync(join(game.root, '.git'))).toEqual(['config']);
});

describe('an import', () => {
  const model = {
    buffers: [{ uri: 'box.bin' }],
    images: [{ uri: 'maps/old%20wood.png' }, { uri: '../../shared/iron.png' }],
  };
  const picked = { 'box.gltf': model, 'box.bin': PIXELS, 'old wood.png': PIXELS, 'iron.png': PIXELS };

  test("puts a model's parts where it looks for them, and is undone as one step", () => {
    const game = projectOf({});
    expect(game.change(game.stage(picked))).toMatchObject({ done: true, paths: ['content/box.gltf'] });
    const files = ['box.bin', 'box.gltf', 'iron.png', 'maps/old wood.png'];
    expect(game.content()).toEqual(files);
    expect(game.json('content/box.gltf').images).toEqual([model.images[0], { uri: 'iron.png' }]);
    expect(game.master.undo()).toBe('Import box.gltf');
    expect(game.content()).toEqual([]);
    game.master.redo();
    expect(game.content()).toEqual(files);
    expect([...readFileSync(join(game.root, 'content/box.bin'))]).toEqual([...PIXELS]);
  });

  test("asks for the parts that didn't come and aren't there", () => {
    const game = projectOf({ 'content/tiles.png': PIXELS });
    const map =
      '<map tilewidth="8"><tileset source="set.tsx"/><image source="tiles.png"/><property value="no.png"/></map>';
    const wanted = game.stage({ 'one.tmx': map });
    expect(game.change(wanted)).toMatchObject({
      done: false,
      missing: [{ file: 'one.tmx', text: 'set.tsx' }],
    });
    expect(game.content()).toEqual(['tiles.png']);
    expect(game.change(wanted, true).done).toBe(true);
  });

  test('never overwrites unasked, passes over equal files, and can keep both or replace', () => {
    const game = projectOf({});
    game.change(game.stage(picked));
    const before = game.bytes();
    expect(game.change(game.stage(picked))).toMatchObject({ done: true, clashes: [] });
    const wanted = game.stage({ ...picked, 'box.bin': 'other' });
    expect(game.change(wanted, true)).toMatchObject({ done: false, clashes: ['content/box.bin'] });
    expect(game.bytes()).toEqual(before);

    expect(game.change({ ...wanted, clash: 'keep' }).paths).toEqual(['content/box2.gltf']);
    expect(game.json('content/box2.gltf').buffers).toEqual([{ uri: 'box2.bin' }]);
    game.change({ ...game.stage({ 'box.bin': 'third' }), clash: 'replace' });
    expect(game.text('content/box.bin')).toBe('third');
    game.master.undo();
    game.master.undo();
    expect(game.bytes()).toEqual(before);
  });

  test('stays within content/ and its limits', () => {
    const game = projectOf({});
    expect(codeOf(() => game.stage({ '../../hero.png': PIXELS }))).toBe('path-refused');
    expect(codeOf(() => new Staging(game.root, '../up'))).toBe('upload-invalid');
    expect(codeOf(() => game.change(game.stage({ 'index.ts': 'x' }, 'rules')))).toBe('path-refused');
    expect(codeOf(() => game.stage({ 'huge.png': new Uint8Array(2 ** 27 + 1) }))).toBe('file-too-large');
  });
});

test('a delete warns of the uses from outside it, takes the sidecar, and can be undone', () => {
  const game = projectOf({
    'content/art/hero.png': PIXELS,
    'content/art/hero.png.json': {},
    'content/art/hero2.prefab.json': scene({ Sprite: { image: 'art/hero' } }),
    'rules/hero.ts': code('use(content.art.hero);'),
  });
  const before = game.bytes();
  expect(game.change({ kind: 'delete', paths: ['content/art'] })).toMatchObject({
    done: false,
    broken: [{ file: 'rules/hero.ts', line: 2, text: 'content.art.hero' }],
  });
  game.change({ kind: 'delete', paths: ['content/art/hero.png'] }, true);
  expect(game.content()).toEqual(['art/hero2.prefab.json']);
  game.master.undo();
  expect(game.bytes()).toEqual(before);
});

test("a duplicate has its own sidecar, and a number that changes no other file's name", () => {
  const game = projectOf({
    'content/hero.png': PIXELS,
    'content/hero.png.json': {},
    'content/hero2.wav': PIXELS,
  });
  expect(game.change({ kind: 'duplicate', paths: ['content/hero.png'] })).toMatchObject({
    paths: ['content/hero3.png'],
    renamed: [],
  });
  expect(game.content()).toEqual(['hero.png', 'hero.png.json', 'hero2.wav', 'hero3.png', 'hero3.png.json']);
});

test("the list hides sidecars and marks their problems on the asset, whose details have the project's settings", () => {
  const game = projectOf({
    'content/art/hero.png': PIXELS,
    'content/art/hero.png.json': {},
    'content/notes.txt': 'x',
    'tickwright.json': { version: 1, id: 'a', content: { art: { filter: 'nearest' } } },
  });
  const cooked = {
    problems: [{ file: 'content/art/hero.png.json', problem: 'Bad.', remedy: 'Mend.' }],
    reports: new Map(),
  };
  expect(listAssets(game.now(), cooked)).toMatchObject([
    { path: 'content/art', kind: 'folder' },
    { name: 'art/hero', kind: 'image', extension: '.png', size: 4, problems: ['Bad. Mend.'] },
    { path: 'content/notes.txt', kind: 'file' },
  ]);
  expect(detailsOf(game.now(), cooked, 'content/art/hero.png').settings).toMatchObject({
    hasSidecar: true,
    inherited: { filter: 'nearest', bundle: null },
  });
});

test("every importer's settings reach the page whole", () => {
  for (const { settings } of IMPORTERS) {
    const sketch = JSON.parse(JSON.stringify(sketchOf(settings)));
    const rebuilt = structFrom(sketch);
    expect(sketchOf(rebuilt)).toEqual(sketch);
    expect(rebuilt.accept({}, new Intake(''))).toEqual(settings.accept({}, new Intake('')));
  }
});

test("a shader's defaults are read and rewritten in place", () => {
  const source = `// struct Params { height: f32 }\nstruct Params {\n  @initial(0.1f) height: f32, // edge: f32\n  @color edge: vec3f,\n  @initial(2) wind: vec2f,\n}`;
  const [height, edge, wind] = [
    { name: 'height', type: 'number' },
    { name: 'edge', type: 'color' },
    { name: 'wind', type: 'vec2' },
  ];
  expect([height, edge, wind].map((param) => initialOf(source, param))).toEqual([
    0.1,
    '#ffffff',
    { x: 2, y: 2 },
  ]);
  expect(withInitial(source, height, 3)).toBe(source.replace('0.1f', '3'));
  expect(withInitial(source, edge, '#f80')).toBe(source.replace('@color', '@color @initial(0xff8800)'));
  expect(initialOf(withInitial(source, edge, '#f000'), edge)).toEqual({ r: 1, g: 0, b: 0, a: 0 });
  expect(withInitial(source, wind, { x: 1, y: -2 })).toBe(source.replace('(2)', '(1, -2)'));
});
