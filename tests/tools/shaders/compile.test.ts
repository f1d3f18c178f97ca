import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { build } from 'vite';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { enginePlugin } from '../../../src/tools/build/engine-plugin.ts';
import { compileShader, shaderPlugin } from '../../../src/tools/shaders/index.ts';
import { manyTextures } from '../../view/gpu/many-textures.ts';

vi.setConfig({ testTimeout: 30_000 });

const compile = (text, more) => compileShader({ root: { file: 'main.wesl', text }, ...more });
const failure = (text, more) =>
  compile(text, more).then(
    () => expect.unreachable('it compiled'),
    (error) => error,
  );
const fragment = (body) =>
  `@fragment fn paint(@builtin(position) at: vec4f) -> @location(0) vec4f {\n${body}\n}`;

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'tickwright shaders-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

describe('reflection', () => {
  test('gives bindings, uniform layouts and vertex inputs as plain JSON', async () => {
    const shader = await compile(`
      struct Light { color: vec3<f32>, power: f32 }
      struct Frame { time: f32, view: mat4x4f, lights: array<Light, 2> }
      @group(0) @binding(0) @dynamic var<uniform> frame: Frame;
      @group(2) @binding(1) var smooth_sampler: sampler;
      @group(2) @binding(0) var layers: texture_2d_array<f32>;
      @group(2) @binding(2) @unfilterable var bones: texture_2d<f32>;
      struct Corner { @location(3) uv: vec2<f32>, @builtin(vertex_index) index: u32 }
      @vertex fn place(corner: Corner, @location(1) id: u32) -> @builtin(position) vec4f {
        return frame.view * vec4f(corner.uv, f32(id), 1);
      }`);
    expect(JSON.parse(JSON.stringify(shader))).toStrictEqual(shader);
    expect(shader.groups[0][0]).toMatchObject({
      name: 'frame',
      kind: 'uniform',
      dynamic: true,
      layout: {
        size: 112,
        members: [
          { name: 'time', offset: 0, type: 'f32' },
          { name: 'view', offset: 16, type: 'mat4x4f' },
          {
            name: 'lights',
            offset: 80,
            count: 2,
            stride: 16,
            element: { members: [{ type: 'vec3f' }, { name: 'power', offset: 12 }] },
          },
        ],
      },
    });
    expect(shader.groups.slice(1)).toEqual([
      [],
      [
        { name: 'layers', binding: 0, kind: 'texture', dimension: '2d-array', sampleType: 'float' },
        { name: 'smooth_sampler', binding: 1, kind: 'sampler', type: 'filtering' },
        { name: 'bones', binding: 2, kind: 'texture', dimension: '2d', sampleType: 'unfilterable-float' },
      ],
    ]);
    expect(shader.entries[0].inputs).toEqual([
      { name: 'uv', location: 3, type: 'vec2f' },
      { name: 'id', location: 1, type: 'u32' },
    ]);
  });

  test('pairs a texture with its sampler through function parameters', async () => {
    const shader = await compile(`
      @group(0) @binding(0) var a: texture_2d<f32>;
      @group(0) @binding(1) var b: texture_2d<f32>;
      @group(1) @binding(0) var one: sampler;
      @group(1) @binding(1) var two: sampler;
      fn look(one: sampler, b: texture_2d<f32>) -> vec4f { return textureSample(b, one, vec2f()); }
      ${fragment('return look(two, a) + look(one, b);')}`);
    expect(shader.entries[0].glsl.textures).toMatchObject([
      { texture: [0, 0], sampler: [1, 1] },
      { texture: [0, 1], sampler: [1, 0] },
    ]);
  });

  test('keeps textures to their stages only where one stage could not see them all', async () => {
    const stages = async (...counts) =>
      (await compileShader(manyTextures(...counts))).groups.slice(0, 2).map(([first]) => first.stage);
    expect(await stages(2, 14)).toEqual([undefined, undefined]);
    expect(await stages(3, 14)).toEqual(['vertex', 'fragment']);
    expect(await stages(3, 14, '@anystage')).toEqual(['vertex', undefined]);
  });

  test('a stage that uses storage has no GLSL, and may use all of WGSL', async () => {
    const shader = await compile(`
      @group(0) @binding(0) var<storage, read_write> counts: array<u32>;
      fn bits(x: u32) -> u32 { return countOneBits(x); }
      @compute @workgroup_size(1) fn count() { counts[0] = bits(counts[1]); }
      @vertex fn place() -> @builtin(position) vec4f { return vec4f(); }
      ${fragment('return vec4f(f32(bits(counts[0])));')}`);
    expect(shader.entries.map((entry) => [entry.name, 'glsl' in entry])).toEqual([
      ['place', true],
      ['paint', false],
      ['count', false],
    ]);
    expect(shader.entries[0].glsl.source).not.toContain('bitCount');
    expect(shader.groups[0][0]).toMatchObject({ kind: 'storage', writable: true });
  });
});

describe('linking', () => {
  test("an engine module calls a game's function, and both share one declaration of a type", async () => {
    const folder = folderOf({
      'engine/sprites/main.wesl': `import super::super::shared_types::Pixel;
        @if(CUSTOM) import custom::shade;
        @if(!CUSTOM) fn shade(pixel: Pixel) -> vec4f { return pixel.color; }
        ${fragment('return shade(Pixel(at));')}`,
      'engine/shared-types.wesl': 'struct Pixel { color: vec4f }',
      'game/glow.wesl': `import engine::Pixel; import super::tuning::GAIN; import package::tuning::LIFT;
        fn shade(pixel: Pixel) -> vec4f { return pixel.color * GAIN + LIFT; } // brighter`,
      'game/tuning.wgsl': 'const GAIN = 1.75; const LIFT = 0.125;',
    });
    const files = [];
    const request = {
      root: join(folder, 'engine/sprites/main.wesl'),
      modules: { custom: join(folder, 'game/glow.wesl'), engine: join(folder, 'engine/shared-types.wesl') },
    };
    const custom = await compileShader({
      ...request,
      conditions: { CUSTOM: true },
      onFile: (file) => files.push(file),
    });
    expect(custom.wgsl.match(/struct/g)).toHaveLength(1);
    expect(custom.entries[0].glsl.source).toContain('1.75');
    expect(custom.wgsl).not.toMatch(/brighter|\n|  /);
    expect(files).toHaveLength(4);
    expect((await compileShader(request)).wgsl).not.toContain('1.75');
  });

  test("bindings and constants keep their authors' names where modules in two folders clash", async () => {
    const own = (group) => `override GAIN = 1.0; @group(${group}) @binding(0) var<uniform> frame: vec4f;`;
    const folder = folderOf({
      'meshes/main.wesl': `import super::super::lights::lamps::lit; ${own(0)} ${fragment('return lit() + frame * GAIN;')}`,
      'lights/lamps.wesl': `${own(1)} fn lit() -> vec4f { return frame * GAIN; }`,
    });
    const shader = await compileShader({ root: join(folder, 'meshes/main.wesl') });
    expect(shader.groups.flat().map(({ name }) => name)).toEqual(['frame', 'frame']);
    expect(shader.constants).toEqual(['GAIN', 'GAIN']);
  });

  test('the Vite plugin compiles an imported shader with its imports', async () => {
    const folder = folderOf({
      'main.js': "export { default } from './main.wesl';",
      'main.wesl': `import super::tint::TINT;\n${fragment('return TINT;')}`,
      'tint.wesl': 'const TINT = vec4f(0.625);',
    });
    const lib = { entry: 'main.js', formats: ['es'], fileName: 'out' };
    const [{ output }] = await build({
      root: folder,
      configFile: false,
      logLevel: 'silent',
      plugins: [shaderPlugin()],
      build: { lib, write: false },
    });
    expect(output[0].code).toContain('vec4(0.625)');
  });
});

describe('shrinking', () => {
  test("leaves no name of the author's but the entry points', and nothing that a stage doesn't use", async () => {
    const { wgsl, entries } = await compile(`
      struct Unwanted { member: f32 }
      const FACTOR = 0.375;
      fn helper(parameter: vec4f) -> vec4f { var total = parameter; total *= FACTOR; return total; }
      @vertex fn place() -> @builtin(position) vec4f { return vec4f(Unwanted(1).member); }
      ${fragment('return helper(at);')}`);
    const [vertex, paint] = entries.map(({ glsl }) => glsl.source);
    expect(wgsl + vertex + paint).not.toMatch(/Unwanted|member|FACTOR|helper|parameter|total/);
    expect(wgsl).toMatch(/fn place\(.*fn paint\(/);
    expect(vertex).not.toContain('0.375');
    expect(paint).not.toContain('struct');
    expect(paint).toContain('{vec4 b=vec4(0.);b=a;b=b*0.375;return b;}');
  });

  test("a shipping build of the engine's shader drops its uniforms' members", async () => {
    const bundled = async (mode) => {
      const lib = { entry: 'src/view/post/shaders-glsl.ts', formats: ['es'] };
      const plugins = [enginePlugin(mode), shaderPlugin()];
      const [{ output }] = await build({
        configFile: false,
        logLevel: 'silent',
        plugins,
        build: { lib, write: false },
      });
      return output[0].code;
    };
    expect(await bundled('development')).toContain('background');
    expect(await bundled('shipping')).not.toContain('background');
  });
});

describe("errors name the author's file, line and column", () => {
  const inCustom = (text) =>
    failure(`import custom::shade;\n${fragment('return shade();')}`, {
      modules: { custom: { file: 'glow.wesl', text } },
    });

  test.each([
    ['bad syntax', 'shader-syntax', '  let = 1;', 'glow.wesl:4:7:'],
    ['an unknown name', 'shader-link', '  let a =   missing;', 'glow.wesl:4:13:'],
    ['an unknown module', 'shader-link', '  let a = super::none::b;', 'glow.wesl:4:11:'],
    ['a wrong type', 'shader-invalid', '  var a = 1u; let b = vec2f() * a;', 'glow.wesl:4:23:'],
  ])('%s', async (_name, code, line, place) => {
    const error = await inCustom(`// A comment.\n\nfn shade() -> vec4f {\n${line}\n  return vec4f();\n}`);
    expect([error.code, error.problem.split(' ')[0]]).toEqual([code, place]);
  });

  test('a missing file', async () => {
    await expect(compileShader({ root: 'nowhere.wesl' })).rejects.toMatchObject({ code: 'shader-missing' });
  });
});

describe('what WebGL2 would get wrong is refused', () => {
  const bindings = `@group(0) @binding(0) var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler; @group(0) @binding(2) var s2: sampler; @group(0) @binding(3) var d: texture_depth_2d;`;

  test.each([
    ['textureGather(0, t, s, at.xy)', 'textureGather'],
    ['countOneBits(u32(at.x))', 'countOneBits'],
    ['extractBits(u32(at.x), 1, 2)', 'extractBits'],
    ['select(vec2u(1), vec2u(2), at.xy > at.zw)', 'select'],
    ['select(vec2(1), vec2(2), at.xy > at.zw)', 'select'],
    ['textureLoad(d, vec2u(), 0)', 'depth texture "d"'],
    ['textureSample(d, s, at.xy)', 'depth texture "d"'],
    ['textureSample(t, s2, at.xy)', 'two samplers'],
  ])('%s', async (expression, named) => {
    const error = await failure(
      `${bindings}\n${fragment(`let first = textureSample(t, s, at.xy);\nlet value = ${expression};\nreturn first;`)}`,
    );
    expect(error).toMatchObject({
      code: 'shader-unsupported',
      problem: expect.stringMatching(/^main.wesl:4:13: /),
    });
    expect(error.problem).toContain(named);
  });

  test('but not a select of floats, or one by a single condition', async () => {
    await compile(
      fragment(
        'return vec4f(select(at.xy, at.zw, at.xy > at.zw), vec2f(select(vec2u(1), vec2u(2), at.x > 1)));',
      ),
    );
  });

  test.each(['turn: mat2x2f', '@align(16) turn: f32', '@size(12) pad: f32, turn: f32'])(
    'the uniform member %s',
    async (member) => {
      const error = await failure(
        `struct U { first: f32,\n${member} }\n@group(0) @binding(0) var<uniform> u: U;\n${fragment('return vec4f(u.first);')}`,
      );
      expect(error).toMatchObject({
        code: 'shader-unsupported',
        problem: expect.stringMatching(/^main.wesl:2:.*"turn"/),
      });
    },
  );

  test.each([
    'override gain: f32;',
    '@id(4) override gain = 1.0;',
    'override a = 1.0; override b = a * 2.0;',
    '@group(0) @binding(0) var volume: texture_3d<f32>;',
    '@group(4) @binding(0) var s: sampler;',
    '@group(0) @binding(0) @dynamic var s: sampler;',
  ])('%s', async (declaration) => {
    const error = await failure(`\n${declaration}\n${fragment('return at;')}`);
    expect(error).toMatchObject({
      code: 'shader-unsupported',
      problem: expect.stringMatching(/^main.wesl:2:/),
    });
  });
});
