import type { Entity } from '../../core/schema/index.ts';
import type { Archive } from './archive.ts';
import type { Clip } from './clips.ts';
import { Facet } from './facet.ts';
import type { Origin } from './origins.ts';

/** An entity or a resource that the server replicates. */
export class Subject {
  /** The entity's handle, or the resource's position. */
  readonly id: Entity;
  /** Its place in packets. An entity that takes the same slot later has the same. */
  readonly index: number;
  readonly origin: Origin;
  readonly common: Facet;
  /** What its owner sees, while it has one. */
  own: Facet | undefined;
  owner: number | null = null;
  /** False while it has nothing that others could be sent. */
  isShared = false;
  /** Of a root: whether it waits for a cell that is away, and so is nobody's news. */
  isDormant = false;
  parent: Subject | undefined;
  children: Set<Subject> | undefined;
  /** Its furthest ancestor, or itself. Interest goes by that. */
  root: Subject = this;
  /** Where the references of its origin point, if that is unusual. */
  links: readonly number[] | undefined;
  jumps = 0;
  /** One for each of its components that plays clips. */
  clips: Clip[] | undefined;
  /** The keyframes that are moving it, and the lanes that they move in its common shape, once worked out. */
  drivers: Set<Clip> | undefined;
  drivenLanes: readonly number[] | undefined;
  /** Of a root with a transform. */
  isPlaced = false;
  x = 0;
  y = 0;
  z = 0;
  /** Whether it is part of a scene, and has never moved. */
  isScenery: boolean;
  /** The latest ticks at which it was listed as touched and as restructured, and at which it was placed. */
  touchedAt = -1;
  restructuredAt = -1;
  placedAt = -1;

  constructor(archive: Archive, id: Entity, index: number, origin: Origin) {
    this.id = id;
    this.index = index;
    this.origin = origin;
    this.common = new Facet(archive, id, index, origin, false);
    this.isScenery = origin.source?.scene !== undefined;
  }
}
