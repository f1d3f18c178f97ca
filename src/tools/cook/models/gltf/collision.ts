import picomatch from 'picomatch';
import { suggest } from '../../../../core/errors/index.ts';
import type { CookedModel, ModelSolid } from '../../../../core/formats/index.ts';
import { Intake, type Json } from '../../../../core/schema/index.ts';
import { convexHull } from '../../../../core/spatial/index.ts';
import type { ImportJob } from '../../importer.ts';
import { PHYSICS_SETTINGS, type PhysicsSettings } from '../physics-settings.ts';
import { short } from './clip-data.ts';
import type { SceneNode } from './nodes.ts';
import { changed, type Fields } from './prefab.ts';
import { restShapeOf, type RestShape } from './rest-shape.ts';
import type { Scene } from './scene.ts';

type Job = ImportJob<PhysicsSettings>;
type Rule = NonNullable<PhysicsSettings['colliders']>[number];

/** They are JSON that every player downloads. */
const MAX_TRIANGLES = 500_000;

export interface Collision {
  /** By mesh, if the sidecar asks for any. */
  readonly solids: (ModelSolid | null)[] | undefined;
  /** What the prefab gains at each node that a rule matches. */
  readonly extras: ReadonlyMap<SceneNode, { readonly Mesh: Fields; readonly Collider3?: Fields }>;
}

/** The shapes that a sidecar's `collision` and `colliders` ask for. `model` is the asset's name. */
export function cookCollision(
  job: Job,
  { drawings, nodes }: Scene,
  { meshes, skins }: Pick<CookedModel, 'meshes' | 'skins'>,
  model: string,
): Collision {
  const { collision, hullCorners = 64 } = job.settings;
  const rules = rulesByNode(job, [...drawings.keys()]);
  const wanted = new Map<number, { skin: number | undefined; isMesh: boolean }>();
  for (const [node, { mesh, skin }] of drawings) {
    const shapes = [collision, skin === undefined && rules.get(node)?.shape];
    const isMesh = shapes.includes('mesh') || !!wanted.get(mesh)?.isMesh;
    if (isMesh || shapes.includes('hull')) wanted.set(mesh, { skin, isMesh });
  }

  let triangles = 0;
  const flat = new Set<number>();
  const solids = meshes.map((mesh, nth): ModelSolid | null => {
    const { skin, isMesh } = wanted.get(nth) ?? {};
    if (isMesh === undefined) return null;
    if (isMesh) triangles += mesh.primitives.reduce((sum, { indexCount }) => sum + indexCount / 3, 0);
    if (triangles > MAX_TRIANGLES) {
      const problem = `the colliders would have more than ${MAX_TRIANGLES} triangles.`;
      job.rejectSetting(
        [collision ? 'collision' : 'colliders'],
        problem,
        'Use hulls, or simpler meshes that are hidden.',
      );
    }
    const solid = welded(restShapeOf(mesh, skin === undefined ? undefined : skins[skin], nodes));
    const corners = [...new Set(convexHull(solid.points, isMesh ? 4 : hullCorners))];
    if (corners.length === 0) flat.add(nth);
    if (isMesh || corners.length === 0) return solid;
    return { points: corners.flatMap((corner) => solid.points.slice(3 * corner, 3 * corner + 3)) };
  });

  const extras: Map<SceneNode, { Mesh: Fields; Collider3?: Fields }> = new Map();
  const defaults = PHYSICS_SETTINGS.colliders.item.accept({}, new Intake('colliders')) as Fields;
  for (const [node, { nodes: _, shape, hidden, ...surface }] of rules) {
    const { mesh, skin } = drawings.get(node)!;
    const collides = shape !== 'none' && skin === undefined && solids[mesh]!.points.length > 0;
    const Collider3 = {
      shape: flat.has(mesh) ? 'mesh' : shape,
      model,
      part: `#${mesh}`,
      ...changed(surface as Record<string, Json>, defaults),
    };
    extras.set(node, { Mesh: hidden ? { visible: false } : {}, ...(collides && { Collider3 }) });
  }
  return { solids: wanted.size > 0 ? solids : undefined, extras };
}

/** The last rule that names each node, or a node above it. */
function rulesByNode(job: Job, drawn: readonly SceneNode[]): Map<SceneNode, Rule> {
  const namesOf = (node: SceneNode | undefined): string[] =>
    node ? [node.field.name, ...namesOf(node.parent)] : [];
  const rules = new Map<SceneNode, Rule>();
  job.settings.colliders?.forEach((rule, nth) => {
    if (rule.nodes.length === 0) for (const node of drawn) rules.set(node, rule);
    rule.nodes.forEach((pattern, place) => {
      const fits = pattern ? picomatch(pattern, { dot: true, bash: true }) : () => false;
      const matches = drawn.filter((node) => namesOf(node).some((name) => fits(name)));
      for (const node of matches) rules.set(node, rule);
      if (matches.length > 0) return;
      const known = [...new Set(drawn.flatMap(namesOf))].filter(Boolean);
      const remedy = known.length > 0 ? suggest(pattern, known) : 'The file names no nodes.';
      job.rejectSetting(
        ['colliders', nth, 'nodes', place],
        `no node with a mesh is "${pattern}" or below it.`,
        remedy,
      );
    });
  });
  return rules;
}

/** Drawing splits a corner for each of its normals, and a body would catch on the seams. */
function welded({ points, indices }: RestShape): Required<ModelSolid> & { points: number[] } {
  const solid = { points: [] as number[], indices: [] as number[] };
  const known = new Map<string, number>();
  const numbered = new Map<number, number>();
  const numberOf = (index: number): number => {
    if (numbered.has(index)) return numbered.get(index)!;
    const { x, y, z } = points[index]!;
    const place = [x, y, z].map(short);
    const key = place.join();
    if (!known.has(key)) known.set(key, solid.points.push(...place) / 3 - 1);
    numbered.set(index, known.get(key)!);
    return known.get(key)!;
  };
  for (let at = 0; at < indices.length; at += 3) {
    const corners = indices.slice(at, at + 3).map(numberOf);
    if (new Set(corners).size === 3) solid.indices.push(...corners);
  }
  return solid;
}
