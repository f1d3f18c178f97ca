/** A module may import the modules before it in its own layer, and all of the layers in `imports`. */
export const LAYERS = {
  tools: {
    modules: [
      'shaders',
      'scene-files',
      'cook',
      'bake',
      'build',
      'testing',
      'check',
      'dev',
      'exhibit',
      'authoring',
      'mcp',
      'editor',
      'cli',
    ],
    imports: ['hosts', 'runtime', 'view', 'net', 'platform', 'sim', 'core'],
  },
  hosts: {
    modules: ['worker', 'node', 'online', 'headless', 'browser', 'terminal', 'flags', 'server'],
    imports: ['runtime', 'view', 'net', 'platform', 'sim', 'core'],
  },
  runtime: {
    modules: ['config', 'jobs', 'loading', 'saves', 'streaming', 'reload', 'game'],
    imports: ['platform', 'sim', 'core'],
  },
  view: {
    modules: [
      'gpu',
      'graph',
      'devices',
      'cameras',
      'render',
      'geometry',
      'posing',
      'lights',
      'shading',
      'materials',
      'post',
      'meshes',
      'features',
      'jobs',
      'rays',
      'effects',
      'lens',
      'occlusion',
      'reflections',
      'focus',
      'finishes',
      'probes',
      'decals',
      'fog',
      'grading',
      'outlines',
      'tracing',
      'system',
      'tilemap',
      'lights2',
      'post2',
      'particles',
      'locale',
      'text',
      'audio',
      'ui',
      'cells',
      'terminal',
      'screens',
      'colliders',
    ],
    imports: ['platform', 'sim', 'core'],
  },
  net: {
    modules: ['wire', 'transport', 'replication', 'prediction', 'connection'],
    imports: ['platform', 'sim', 'core'],
  },
  platform: {
    modules: ['clock', 'files', 'storage', 'workers'],
    imports: ['core'],
  },
  sim: {
    modules: [
      'schedule',
      'input',
      'jobs',
      'authority',
      'transform',
      'appearance',
      'scene',
      'animation',
      'timers',
      'tilemap',
      'terrain',
      'collision',
      'physics',
      'navigation',
      'script',
      'dialogue',
      'simulation',
      'streaming',
      'online',
      'save',
      'replay',
    ],
    imports: ['core'],
  },
  core: {
    modules: ['errors', 'log', 'profiler', 'math', 'spatial', 'schema', 'ecs', 'assets', 'formats', 'rays'],
    imports: [],
  },
};

/** Matches any file of a back end. `home` is its folder, and `entry` is set for the file to import. */
export const BACK_ENDS = [
  /^(?<home>src\/view\/gpu\/(?:webgpu|webgl2|null)\/)(?<entry>index\.ts$)?/,
  /^(?<home>src\/view\/devices\/browser\/)(?<entry>index\.ts$)?/,
  /^(?<home>src\/net\/transport\/(?:browser|node)\/)(?<entry>index\.ts$)?/,
  /^(?<home>src\/tools\/build\/load\/)(?<entry>index\.ts$)?/,
  /^(?<home>src\/tools\/authoring\/disk\/)(?<entry>index\.ts$)?/,
  /^(?<home>src\/platform\/[^/]+\/)(?<entry>(?:browser|node|memory)\.ts)$/,
];

export const PICKS_BACK_ENDS = /^src\/(?:hosts\/|tools\/|(?:saves|files)\.ts$)/;

export const RUNS_IN_NODE =
  /^src\/(?:tools\/|hosts\/(?:node|headless|terminal|server)\/|net\/transport\/node\/|platform\/.+\/node\.ts$)/;

/** Matches the folder of a game, which sees the engine only as a user does. The benchmarks' games share one. */
export const GAME_FOLDER = /^(?:samples\/[^/]+|bench\/games)\//;

export const GAME_PACKAGES = /^(?:tickwright(?:\/.+)?|#content|#project|vitest)$/;
