import type { AuthoredEntity, Complaint } from '../../../core/formats/index.ts';
import type { Json, Path } from '../../../core/schema/index.ts';

/** An open file. Reloading puts another object at its path, so look it up again after a change. */
export type OpenDocument = EntityDocument | DataDocument | TextDocument | BrokenDocument;

/** Why a file can't be saved until someone chooses. */
export interface Conflict extends Complaint {
  /** What happened on disk. A `broken` file has to be mended or deleted there. */
  readonly disk: 'changed' | 'deleted' | 'broken';
}

interface DocumentBase {
  readonly path: string;
  /** What saving would write. It takes a pass over the file. */
  readonly text: string;
  /** Whether it differs from what was last read or saved. */
  readonly dirty: boolean;
  readonly conflict: Conflict | undefined;
}

/** A scene or a prefab. An entity is never changed, only replaced, so `===` tells whether it is the same. */
export interface EntityDocument extends DocumentBase {
  readonly kind: 'scene' | 'prefab';
  readonly size: number;
  /** In the file's order. The list is made anew after a change, so prefer `get` and `childrenOf`. */
  readonly entities: readonly AuthoredEntity[];
  get(id: string): AuthoredEntity | undefined;
  /** The ids whose `parent` is this id or path, or null for the top, in order. The list is good until a change. */
  childrenOf(parent: string | null): readonly string[];
  /** Its place among its siblings, or -1. */
  indexOf(id: string): number;
  /** The entity and all below it, those under its instance's inner entities too, in the file's order. */
  subtree(id: string): AuthoredEntity[];
  /** Negative if `a` is earlier in the file than `b`. */
  compare(a: string, b: string): number;
}

/** Any other JSON file. */
export interface DataDocument extends DocumentBase {
  readonly kind: 'json';
  /** Never changed, only replaced. Parts that an edit didn't reach stay the same objects. */
  readonly value: Json;
  at(path: Path): Json | undefined;
}

export interface TextDocument extends DocumentBase {
  readonly kind: 'text';
}

/** A file that is faulty or from a later release. It can't be edited, and is read again when it changes. */
export interface BrokenDocument extends DocumentBase {
  readonly kind: 'broken';
  readonly problems: readonly Complaint[];
}
