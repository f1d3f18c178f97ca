import { posix } from 'node:path';
import type { Operation } from '../../../authoring/index.ts';
import type { ChangeOutcome } from '../../line/assets.ts';
import type { Rearrangement } from './mending.ts';

/** A change to files, before the references to them are mended. */
export interface Plan extends Rearrangement, Partial<Pick<ChangeOutcome, 'clashes' | 'missing'>> {
  readonly name: string;
  readonly paths: readonly string[];
  /** Called once the change is certain, since it may stage files. */
  operations(): Operation[];
  /** Called after it has been made. */
  finish?(): void;
}

/** For a step's name: one file's own, or how many there are. */
export function summaryOf(paths: readonly string[]): string {
  return paths.length === 1 ? posix.basename(paths[0]!) : `${paths.length} files`;
}
