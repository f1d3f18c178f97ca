/** Each file exports `rows`, as a suite does. It is loaded only if one of these rows is wanted. */
const GROUPS = {
  './collide.js': ['collide-2d', 'collide-2d-quiet'],
  './rigid.js': ['rigid-2d', 'rigid-3d', 'overhead', 'overhead-3d'],
  './pathfinding.js': ['pathfinding', 'pathfinding-unprepared', 'pathfinding-diagonal'],
};

export async function* rows(options) {
  for (const [file, names] of Object.entries(GROUPS)) {
    if (names.some((name) => options.wanted(name))) yield* (await import(file)).rows(options);
  }
}
