import type { Project } from '../../runtime/game/index.ts';
import { missingAsset } from '../scene-files/index.ts';
import type { Schemas } from './operations/value-checker.ts';

/** What a game holds its documents' values to, for a workspace's `schemas`. */
export function schemasOf({ rules, manifest }: Pick<Project, 'rules' | 'manifest'>): Schemas {
  return { findKind: rules.findKind, checkAsset: ({ kind, name }) => missingAsset(manifest, name, [kind]) };
}
