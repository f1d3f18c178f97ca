import { expect, test } from 'vitest';
import { compileMaterial, compilePassShader, compileSpriteShader } from '../../../src/tools/shaders/index.ts';
import root from '../../../src/view/meshes/mesh.wesl';

const IMPORTS = 'import tickwright::{Fragment, Image, sample, sampleLevel, Surface, Vertex};';
const SURFACE = 'fn surface(given: Surface, fragment: Fragment) -> Surface { return given; }';
const compile = (...lines) =>
  compileMaterial({ file: 'water.material.wesl', text: [IMPORTS, ...lines].join('\n') });

test('a material is linked into the mesh shader, with its parameters laid out', async () => {
  const material = await compile(
    `/* struct Params { /* old: f32 */ } discard */
    struct Params {
      @initial(0.25f) height: f32, // in m, at most: 3
      @initial(1, -2) wind: vec2<f32>,
      @color @initial(0xff0033) glow: vec3f,
      @initial(true) on: bool,
      @color foam: Image,
      @initial(2) size: vec4f,
      noise: Image
    }
    fn vertex(given: Vertex, params: Params) -> Vertex {
      var moved = given;
      moved.position.y += params.height * sampleLevel(params.noise, given.uv, 0).r * given.time;
      return moved;
    }
    fn surface(given: Surface, fragment: Fragment, params: Params) -> Surface {
      var out = given;
      out.clearcoat = sample(params.foam, fragment.uv).r;
      return out;
    }`,
  );
  expect(material.params.map(({ name, type, at, initial, srgb }) => [name, type, at, initial, srgb])).toEqual(
    [
      ['height', 'number', 0, [0.25], false],
      ['wind', 'vec2', 1, [1, -2], false],
      ['glow', 'color', 4, [1, 0, 0.2], true],
      ['on', 'boolean', 7, [1], false],
      ['foam', 'image', 0, [], true],
      ['size', 'vec4', 8, [2, 2, 2, 2], false],
      ['noise', 'image', 1, [], false],
    ],
  );
  expect(material).toMatchObject({
    texels: 3,
    displaces: true,
    readsTime: true,
    discards: false,
    clearcoat: true,
    sheen: false,
  });
  expect(material.shader.groups).toEqual(root.groups);
  expect(material.shader.entries.every(({ glsl }) => glsl)).toBe(true);
});

test('a lone carriage return ends a line', async () => {
  const text = ['// Water.', IMPORTS, SURFACE].join('\r');
  expect(await compileMaterial({ file: 'water.material.wesl', text })).toMatchObject({ displaces: false });
});

test("a material's functions and attributes are refused in other shaders", async () => {
  await expect(compileSpriteShader({ file: 'j.wesl', text: IMPORTS + SURFACE })).rejects.toThrow(
    'j.material.wesl',
  );
  const text = 'struct Params { @initial(80) reach: f32 }';
  await expect(compilePassShader({ file: 'haze.pass.wesl', text })).rejects.toThrow(':1:17: @initial is for');
});

const withParams = (members) => ['struct Params {', members, '}', SURFACE];

test.each([
  ['no function', ['fn other() {}'], /:1:1: It has neither/],
  [
    'the wrong signature',
    ['', 'fn surface(f: Fragment) -> vec4f { return vec4f(); }'],
    /:3:1: .*Write "fn surface\(surface: Surface, fragment: Fragment\) -> Surface"/,
  ],
  [
    'a misnamed surface function',
    ['fn vertex(given: Vertex) -> Vertex { return given; }', SURFACE.replace('surface', 'fragment')],
    /:3:1: Nothing calls.*"fn surface/,
  ],
  [
    'a value of the wrong type',
    [SURFACE.replace('return given;', 'var out = given; out.color = vec3f(1); return out;')],
    /:2:\d+: The value is not of the same type/,
  ],
  ['a wrong member', ['', SURFACE.replace('given;', 'fragment.colour;')], /:3:\d+: .*colour/],
  [
    'a mistake after an attribute',
    ['struct Params { @initial(1) a: f32 } const b = c;', SURFACE.replace('given;', 'b;')],
    /:2:48: .*'c'/,
  ],
  [
    'a binding',
    [SURFACE, '@group(3) @binding(30) var<uniform> extra: vec4f;'],
    /:3:1: .*can't declare a binding/,
  ],
  [
    'sample in its vertex function',
    ['', 'fn vertex(v: Vertex) -> Vertex { let a = sample(0u, v.uv); return v; }'],
    /:3:1: .*sampleLevel/,
  ],
  ['a matrix', withParams('  turn: mat2x2f'), /:3:3: The parameter "turn" is of type mat2x2f/],
  ['a default after the type', withParams('a: f32 = 1'), /:3:1: .*@initial/],
  ['a misspelt attribute', withParams('@colour a: vec3f'), /:3:9: .*Did you mean "color"/],
  ['a colour of one number', withParams('@color a: f32'), /can't be a @color/],
  ['too few initial numbers', withParams('@initial(1, 2) a: vec3f'), /can't start as "1, 2"/],
  ['a sum to start from', withParams('@initial(1 + 2) a: f32'), /Give a plain number/],
  ['six images', withParams([...'abcdef'].map((name) => `${name}: Image`).join()), /"f" is image number 6/],
  [
    'too many numbers',
    withParams(Array.from({ length: 33 }, (_, i) => `a${i}: vec4f`).join()),
    /"a32" doesn't fit/,
  ],
])('a material with %s is refused at its line', async (_, lines, message) => {
  const error = await compile(...lines).catch((thrown) => thrown);
  expect(error.message).toMatch(/^water\.material\.wesl:/);
  expect(error.message).toMatch(message);
});
