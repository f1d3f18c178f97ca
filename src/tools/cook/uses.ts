import { readFileSync } from 'node:fs';
import type { Manifest } from '../../core/assets/index.ts';
import { EFFECT_GATES } from './effect-gates.ts';
import { FINISHES, finishesOf, type Finish } from './finishes.ts';

type Part = Exclude<keyof typeof import('#mode'), 'DEVELOPMENT'>;

/** What shows that a game uses a part of the view. */
interface Signs {
  /** Of assets. */
  readonly kinds?: readonly string[];
  /** What code imports from the engine, or components that content holds. */
  readonly names: readonly string[];
  /** Of materials, in content or as a word in code. */
  readonly finishes?: readonly Finish[];
}

export interface FoundFeature {
  /** The entry point that exports it. */
  readonly from: string;
  readonly name: string;
}

const SOLIDS: Signs = { kinds: ['model', 'environment', 'material'], names: ['Mesh', 'Camera3'] };

/** In the order of their hooks. */
const FEATURES: readonly (FoundFeature & Signs)[] = [
  { from: 'tickwright/view', name: 'tilemapFeature', kinds: ['map'], names: [] },
  {
    from: 'tickwright/view',
    name: 'lights2Feature',
    names: ['AmbientLight2', 'DirectionalLight2', 'PointLight2'],
  },
  {
    from: 'tickwright/view',
    name: 'particlesFeature',
    kinds: ['emitter'],
    names: ['burst', 'burstOn', 'particleCount'],
  },
  { from: 'tickwright/view', name: 'bakedLightFeature', names: ['IrradianceVolume', 'ReflectionProbe'] },
  { from: 'tickwright/view', name: 'areaLightsFeature', names: ['AreaLight'] },
  { from: 'tickwright/view', name: 'decalsFeature', names: ['Decal'] },
  { from: 'tickwright/view', name: 'fogFeature', names: ['FogVolume'] },
  { from: 'tickwright/view', name: 'outlinesFeature', names: ['Outline'] },
  { from: 'tickwright/view', name: 'finishesFeature', names: [], finishes: ['anisotropy', 'iridescence'] },
  { from: 'tickwright/view', name: 'refractionFeature', names: [], finishes: ['transmission'] },
  { from: 'tickwright/view', name: 'terrainFeature', names: ['Terrain'] },
  { from: 'tickwright/view', name: 'raysFeature', names: ['meshRays'] },
  { from: 'tickwright/view', name: 'systemFeature', names: ['openSystem'] },
  { from: 'tickwright/view', name: 'followFeature', names: ['followCamera2'] },
  { from: 'tickwright/view', name: 'shakeFeature', names: ['shakeCamera'] },
  { from: 'tickwright/view', name: 'localeFeature', names: ['openLocale'] },
  { from: 'tickwright/view', name: 'textFeature', kinds: ['font'], names: ['Text', 'openTypesetter'] },
  {
    from: 'tickwright/view',
    name: 'audioFeature',
    kinds: ['sound'],
    names: ['SoundSource', 'openAudio'],
  },
  { from: 'tickwright/ui', name: 'uiFeature', names: ['openUi', 'touchControls'] },
  { from: 'tickwright/ui', name: 'screensFeature', names: ['openScreens', 'openPreferences'] },
];

const SCENES = ['scene', 'prefab', 'map'];
const EFFECTS = Object.keys(EFFECT_GATES);

/**
 * For each constant of core/errors/parts.ts. Here a name counts wherever code has it as a word, since members and
 * options aren't imported. A field that content can set has the kinds that could set it.
 */
const PARTS: Readonly<Record<Exclude<Part, 'USES_ONLINE' | 'USES_JOBS' | 'USES_BUNDLES'>, Signs>> = {
  USES_2D: {
    kinds: ['map'],
    names: [
      'Transform2',
      'Camera2',
      'followCamera2',
      'Sprite',
      'SpriteAnimator',
      'Shape',
      'DrawGroup',
      'Hud',
      'Mask',
      'Tilemap',
      'AmbientLight2',
      'DirectionalLight2',
      'PointLight2',
      'postProcess2',
      'debug',
      'drawColliders2',
      'poseOf',
      'screen',
      'features',
      ...FEATURES.map(({ name }) => name).filter((name) => !EFFECTS.includes(name)),
    ],
  },
  USES_EFFECTS2: { names: ['lights2Feature', 'postProcess2'] },
  USES_LAMPS: { names: ['PointLight', 'SpotLight', 'AreaLight'] },
  USES_AREA_LIGHTS: { names: ['AreaLight'] },
  USES_FINISHES: { names: FINISHES, finishes: FINISHES },
  USES_MODELS: { kinds: ['model'], names: [] },
  USES_TERRAIN: { names: ['Terrain'] },
  USES_IMAGES: { kinds: ['image'], names: [] },
  USES_MAPS: { kinds: ['image', 'model', ...SCENES], names: ['picture'] },
  USES_DETAIL: { kinds: ['model'], names: ['leastPixels'] },
  USES_RESIDENCY: { kinds: ['image', 'model'], names: ['streaming', 'memoryBudget', 'uploadBudget'] },
  USES_CUSTOM_MATERIALS: { kinds: ['material'], names: [] },
  USES_PANORAMAS: { kinds: ['environment'], names: [] },
  USES_BLOOM: { names: ['bloom', 'graphics'] },
  USES_PASSES: { names: ['passes', ...EFFECTS] },
  USES_EFFECTS: { names: ['particlesFeature', ...EFFECTS] },
  USES_QUALITY: { names: ['quality', 'resolutionScale', 'graphics'] },
  // The engine has no use for it. The word is the end of the one format that has any.
  USES_STENCIL: { names: ['stencil8'] },
  USES_PICK3: { names: ['pick3', 'Outline'] },
  USES_OVERRIDE3: { names: ['override3', 'shakeCamera'] },
  USES_DEBUG3: { names: ['debug3', 'drawColliders3', 'drawNavigation'] },
  USES_ACTIONS: { names: ['actions'] },
  USES_DERIVED: { names: ['derived'] },
  USES_CLEARED: { names: ['cleared'] },
  USES_COLLISION: { names: ['collide', 'Collider2', 'TileCollider'] },
};

/** The names in braces, or the one that stands for them all. An import of types alone doesn't match. */
const ENGINE_IMPORT =
  /\b(?:import|export)\s*(?:\{([^}]*)\}|\*\s*as\s+([\w$]+))\s*from\s*['"]tickwright(?:\/view|\/ui)?['"]/g;

/** Whether a game's content, or one of the files of its rules, has anything that only `view3` draws. */
export function uses3d(manifest: Manifest, ruleFiles: readonly string[]): boolean {
  return shownBy(manifest, ruleFiles)(SOLIDS);
}

/** The features that a game's content, or one of the files of its rules and its view, calls for. */
export function featuresUsed(manifest: Manifest, files: readonly string[]): FoundFeature[] {
  return FEATURES.filter(shownBy(manifest, files));
}

/** Which of the view's optional parts some games can reach, given all the code that ships with them. */
export function partsUsed(
  manifests: readonly Manifest[],
  scripts: readonly string[],
): Record<string, boolean> {
  const words = wordsOf(scripts);
  // A feature of the game's own may draw anything.
  if (scripts.some((code) => importsAny(code, ['withFeatures']))) words.add('features');
  // With the whole engine in hand, code can take from it by a name that it works out.
  const takesAny = scripts.some(holdsEngine);
  const isUsed = (signs: Signs): boolean =>
    signs.names.some((name) => words.has(name) || (takesAny && /^[A-Z]/.test(name))) ||
    manifests.some((manifest) => contentShows(signs, manifest));
  return {
    ...Object.fromEntries(Object.entries(PARTS).map(([part, signs]) => [part, isUsed(signs)])),
    USES_BUNDLES: manifests.some(({ assets }) => Object.values(assets).some(({ bundle }) => bundle)),
    // These words are too common for anything but an import to count.
    USES_ONLINE: scripts.some((code) => importsAny(code, ['online'])),
    USES_JOBS: scripts.some((code) => importsAny(code, ['job', 'columnJob'])),
  };
}

/** Which conditions of the shaders that effects share some code can need. Any that isn't named must be kept. */
export function gatesUsed(scripts: readonly string[]): Record<string, boolean> {
  const words = wordsOf(scripts);
  const used = new Set(EFFECTS.filter((name) => words.has(name)).flatMap((name) => EFFECT_GATES[name]!));
  const gates = Object.values(EFFECT_GATES).flatMap((each) => each.map((gate) => [gate, used.has(gate)]));
  return { EFFECTS: used.size > 0, ...Object.fromEntries(gates) };
}

function wordsOf(scripts: readonly string[]): Set<string> {
  return new Set(scripts.flatMap((code) => code.match(/[\w$]+/g) ?? []));
}

/** Whether it uses a namespace of the engine other than by naming a member. */
function holdsEngine(code: string): boolean {
  return Array.from(code.matchAll(ENGINE_IMPORT)).some(([, , namespace]) =>
    new RegExp(`(?<![\\w$.]|as\\s+)${namespace?.replaceAll('$', '\\$') ?? '(?!)'}(?![\\w$.])`).test(code),
  );
}

function scriptsOf(files: readonly string[]): string[] {
  return files.filter((file) => /\.[cm]?[jt]sx?$/.test(file)).map((file) => readFileSync(file, 'utf8'));
}

/** Reads the files once, for any number of questions. */
function shownBy(manifest: Manifest, files: readonly string[]): (signs: Signs) => boolean {
  const scripts = scriptsOf(files);
  const imported = new Set(scripts.flatMap(engineImportsOf));
  const finishes = new Set(scripts.flatMap((code) => finishesOf(code).finishes ?? []));
  return (signs) =>
    signs.names.some((name) => imported.has(name)) ||
    !!signs.finishes?.some((name) => finishes.has(name)) ||
    contentShows(signs, manifest);
}

function contentShows({ kinds = [], names, finishes: wanted = [] }: Signs, { assets }: Manifest): boolean {
  return Object.values(assets).some(
    ({ kind, components = [], finishes = [] }) =>
      kinds.includes(kind) ||
      wanted.some((name) => finishes.includes(name)) ||
      components.some((name) => names.includes(name)),
  );
}

/** Whether some code imports one of these names from the engine. */
export function importsAny(code: string, wanted: readonly string[]): boolean {
  return engineImportsOf(code).some((name) => wanted.includes(name));
}

/** What some code takes from the engine: by name, or as a member of its namespace. */
function engineImportsOf(code: string): string[] {
  return Array.from(code.matchAll(ENGINE_IMPORT)).flatMap(
    ([, names, namespace]) =>
      (namespace
        ? code.match(new RegExp(`(?<=${namespace.replaceAll('$', '\\$')}\\.)\\w+`, 'g'))
        : names!.match(/\b(?<!type\s+|as\s+)\w+/g)) ?? [],
  );
}
