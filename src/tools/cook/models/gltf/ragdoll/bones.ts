import { Box3 } from '../../../../../core/spatial/index.ts';
import type { SceneNode } from '../nodes.ts';
import { fitCapsule, lengthOf, type Sample } from './flesh.ts';

/** A bone is a limb if its flesh is this long, as a share of the whole figure. Fingers are shorter, and forearms longer. */
const SMALLEST = 0.11;
/** And if it has this share of the surface, which a strand of hair hasn't. */
const THINNEST = 0.012;
/** These get bodies at a third of that size, since a stubby figure needs its knees too. */
const LONG_BONE = /arm(?!ature)|leg|thigh|shin|calf/i;
/** These only spread a limb's twist along it. */
const HELPER = /twist|roll\b/i;

/**
 * The bones that get bodies, parents first and all below the first, each with its own flesh and that of the bones
 * below it that get none. `chosen` stands in for the choice by size.
 */
export function limbsOf(
  flesh: ReadonlyMap<SceneNode, readonly Sample[]>,
  chosen: ReadonlySet<SceneNode> | undefined,
): Map<SceneNode, readonly Sample[]> {
  const all = [...flesh.values()].flat();
  const { x, y, z } = Box3.size(Box3.fromPoints(all.map(({ point }) => point)));
  const [size, area] = [Math.max(x, y, z), areaOf(all)];
  const isLimb = (node: SceneNode, samples: readonly Sample[]): boolean => {
    if (chosen) return chosen.has(node);
    const { name } = node.field;
    if (!flesh.has(node) || HELPER.test(name)) return false;
    const leeway = LONG_BONE.test(name) ? 1 / 3 : 1;
    return (
      areaOf(samples) > leeway * THINNEST * area && lengthOf(fitCapsule(samples)) > leeway * SMALLEST * size
    );
  };

  const below = new Set([...flesh.keys(), ...(chosen ?? [])].flatMap(lineOf));
  const limbs: [SceneNode, readonly Sample[]][] = [];
  /** Gives the flesh that is left for the parent. */
  const gather = (node: SceneNode): readonly Sample[] => {
    const inherited = node.children.filter((child) => below.has(child)).map(gather);
    const samples = [flesh.get(node) ?? [], ...inherited].flat();
    if (!isLimb(node, samples)) return samples;
    limbs.push([node, samples]);
    return [];
  };
  const left = [...below].filter(({ parent }) => !parent).flatMap(gather);
  limbs.reverse();
  if (limbs.length === 0) return new Map();

  // Where the legs and the spine meet there must be a body, however little flesh it has.
  const lines = limbs.map(([node]) => lineOf(node));
  const top = lines[0]!.find((node) => lines.every((line) => line.includes(node)));
  if (!top) return new Map();
  if (top !== limbs[0]![0]) limbs.unshift([top, []]);
  limbs[0]![1] = [...limbs[0]![1], ...left];
  return new Map(limbs);
}

/** A node and its ancestors, nearest first. */
export function lineOf(node: SceneNode | undefined): SceneNode[] {
  return node ? [node, ...lineOf(node.parent)] : [];
}

function areaOf(samples: readonly Sample[]): number {
  return samples.reduce((sum, { area }) => sum + area, 0);
}
