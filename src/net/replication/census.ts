import {
  Dormant,
  lowestBit,
  Parent,
  slotOf,
  SwitchedOff,
  type Kind,
  type World,
} from '../../core/ecs/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Instance, Owner } from '../../sim/authority/index.ts';
import { Authored } from '../../sim/scene/index.ts';
import type { Simulation } from '../../sim/simulation/index.ts';
import { Teleported, Transform2, Transform3 } from '../../sim/transform/index.ts';
import { Archive } from './archive.ts';
import { Clip } from './clips.ts';
import { Facet } from './facet.ts';
import { linksOf } from './links.ts';
import { Listing, wordOf } from './marks.ts';
import { Origins } from './origins.ts';
import { playsClips } from './parts.ts';
import { Sampler } from './sampler.ts';
import { Scheme } from './scheme.ts';
import { Subject } from './subject.ts';
import { Watcher } from './watcher.ts';

/** The server's record of all that replicates, brought up to date from the world's changes. It only reads the world. */
export class Census {
  readonly world: World;
  readonly tickRate: number;
  readonly scheme: Scheme;
  readonly origins: Origins;
  readonly archive = new Archive();
  readonly sampler: Sampler;
  /** By index. */
  readonly subjects: (Subject | undefined)[] = [];
  /** By player. */
  readonly owned = new Map<number, Set<Subject>>();
  /** The tick of the latest update, and what it found. */
  tick = -1;
  readonly gone: Subject[] = [];
  /** New, or with another owner, root or audience. */
  readonly regrouped: Subject[] = [];
  /** Perhaps moved, though clients may have no news of it. */
  readonly touched = new Listing();
  /** With other components, or another parent. */
  readonly restructured: Subject[] = [];
  readonly #watcher: Watcher;
  /** Those of the touched that aren't plain. */
  readonly #involved: Subject[] = [];

  constructor(simulation: Simulation) {
    this.world = simulation.world;
    this.tickRate = simulation.tickRate;
    const scheme = (this.scheme = new Scheme(simulation));
    this.origins = new Origins(scheme, simulation);
    this.sampler = new Sampler(this.world, this.tickRate, scheme, this.archive);
    const marks: readonly Kind[] = [
      Parent,
      SwitchedOff,
      Dormant,
      Teleported,
      Authored,
      Instance,
      Transform2,
      Transform3,
    ];
    this.#watcher = new Watcher(this.world, (kind) => scheme.replicates(kind) || marks.includes(kind));
    for (const [index, origin] of this.origins.resources.entries()) {
      const subject = new Subject(this.archive, index as Entity, index, origin);
      subject.isShared = true;
      this.subjects.push(subject);
    }
  }

  subjectOf(entity: Entity | null): Subject | undefined {
    const subject = entity === null ? undefined : this.#inSlot(slotOf(entity));
    return subject?.id === entity ? subject : undefined;
  }

  update(tick: number): void {
    const previous = this.tick;
    this.tick = tick;
    for (const list of [this.gone, this.regrouped, this.restructured, this.#involved]) list.length = 0;
    this.touched.clear();
    if (previous < 0) for (const resource of this.subjects) this.#touch(resource!);
    this.#watcher.drain(this.#retire, this.#noticeStructure, this.#noticeWrites);
    // Each list may grow while it is gone through.
    for (const subject of this.restructured) this.#restructure(subject);
    for (const subject of this.restructured) this.#regroup(subject);
    for (const subject of this.#involved) if (subject.clips) this.#followClips(subject);
    this.sampler.update(tick, this.touched, this.#involved);
  }

  #inSlot(slot: number): Subject | undefined {
    return this.subjects[this.scheme.resources.length + slot];
  }

  readonly #retire = (slot: number): void => {
    const subject = this.#inSlot(slot);
    if (!subject || this.world.isAlive(subject.id)) return;
    this.subjects[subject.index] = undefined;
    this.sampler.plain.delete(subject.index);
    this.gone.push(subject);
    subject.parent?.children!.delete(subject);
    this.#setOwner(subject, null);
    for (const clip of subject.clips ?? []) this.#stopDriving(clip);
    subject.common.release();
  };

  readonly #noticeWrites = (start: number, end: number, kind: Kind): void => {
    const { resources } = this.scheme;
    if (kind.role === 'resource') return this.#noticeStructure(0, kind);
    const isStructural = kind === Owner || kind === Teleported;
    for (
      let index = resources.length + start, last = resources.length + end - 1;
      index <= last;
      index = (index | 31) + 1
    ) {
      const word = index >> 5;
      const written = (-1 << index) & (word === last >> 5 ? -1 >>> ~last : -1);
      const plain = isStructural ? 0 : written & wordOf(this.sampler.plain, word);
      this.touched.addWord(word, plain);
      for (let bits = written ^ plain; bits !== 0; bits &= bits - 1) {
        const other = (word << 5) + lowestBit(bits);
        const subject = this.subjects[other];
        if (!subject) this.#noticeStructure(other - resources.length, kind);
        else if (isStructural) this.#markRestructured(subject);
        else this.#touch(subject);
      }
    }
  };

  readonly #noticeStructure = (slot: number, kind: Kind): void => {
    if (kind.role === 'resource') return this.#touch(this.subjects[this.scheme.resources.indexOf(kind)]!);
    let subject = this.#inSlot(slot);
    if (!subject) {
      const qualifies = this.scheme.lists(kind) || kind === Authored || kind === Instance;
      if (!qualifies || !this.world.storage.store(kind).has(slot)) return;
      subject = this.#admit(this.world.entityAt(slot));
    } else if (kind === Teleported && this.#watcher.wasAdded(kind, slot)) subject.jumps++;
    this.#markRestructured(subject);
  };

  #admit(entity: Entity): Subject {
    const origin = this.origins.of(this.world, entity);
    const subject = new Subject(this.archive, entity, this.scheme.resources.length + slotOf(entity), origin);
    subject.links = linksOf(this.world, entity, origin);
    while (this.subjects.length < subject.index) this.subjects.push(undefined);
    this.subjects[subject.index] = subject;
    this.#markRestructured(subject);
    return subject;
  }

  #touch(subject: Subject): void {
    if (subject.touchedAt === this.tick) return;
    subject.touchedAt = this.tick;
    this.touched.add(subject.index);
    this.sampler.plain.delete(subject.index);
    this.#involved.push(subject);
  }

  #markRestructured(subject: Subject): void {
    this.#touch(subject);
    if (subject.restructuredAt === this.tick) return;
    subject.restructuredAt = this.tick;
    this.restructured.push(subject);
  }

  #kindsOf({ id }: Subject): Kind[] {
    const slot = slotOf(id);
    return this.#watcher.stores.flatMap((store) =>
      store.kind.role !== 'resource' && store.has(slot) ? store.kind : [],
    );
  }

  /** Looks again at which components it has, and at its parent. */
  #restructure(subject: Subject): void {
    const { world, scheme } = this;
    const kinds = this.#kindsOf(subject);
    subject.common.shape = scheme.shapeOf(kinds, false);
    if (subject.own) subject.own.shape = scheme.shapeOf(kinds, true);
    subject.drivenLanes = undefined;
    if (subject.isDormant !== world.has(subject.id, Dormant)) {
      subject.isDormant = !subject.isDormant;
      this.regrouped.push(subject);
    }
    const players = subject.common.shape.parts.map(({ kind }) => kind).filter(playsClips);
    if (players.length > 0 || subject.clips) {
      const old = subject.clips ?? [];
      for (const clip of old) this.#stopDriving(clip);
      subject.clips = players.map(
        (kind) => old.find((clip) => clip.kind === kind) ?? new Clip(world, subject.id, kind, this.tick),
      );
    }
    const above = world.parentOf(subject.id);
    const parent = above === null ? undefined : (this.subjectOf(above) ?? this.#admit(above));
    subject.parent?.children!.delete(subject);
    subject.parent = parent;
    if (parent) (parent.children ??= new Set()).add(subject);
  }

  /** Works out its root, its owner and its audience, and those of its descendants if they may have changed. */
  #regroup(top: Subject): void {
    const { shape } = top.common;
    const isShared =
      top.origin.source !== undefined || shape.parts.some(({ kind }) => this.scheme.lists(kind));
    for (let above: Subject | undefined = top; isShared && above && !above.isShared; above = above.parent) {
      above.isShared = true;
      this.regrouped.push(above);
    }
    const family = [top];
    for (const subject of family) {
      const { parent } = subject;
      const root = parent?.root ?? subject;
      const owner = this.world.find(subject.id, Owner)?.player ?? parent?.owner ?? null;
      if (root === subject.root && owner === subject.owner) continue;
      subject.root = root;
      this.#setOwner(subject, owner);
      this.regrouped.push(subject);
      for (const child of subject.children ?? []) family.push(child);
    }
  }

  /** Each owner gets a facet of its own, which has no history of what another was sent. */
  #setOwner(subject: Subject, owner: number | null): void {
    if (owner === subject.owner) return;
    this.owned.get(subject.owner!)?.delete(subject);
    subject.own?.release();
    subject.own = undefined;
    subject.owner = owner;
    if (owner === null) return;
    this.owned.set(owner, (this.owned.get(owner) ?? new Set<Subject>()).add(subject));
    subject.own = new Facet(this.archive, subject.id, subject.index, subject.origin, true);
    subject.own.shape = this.scheme.shapeOf(this.#kindsOf(subject), true);
    this.#touch(subject);
  }

  #followClips(subject: Subject): void {
    for (const clip of subject.clips!) {
      if (!clip.follow(this.tick) && subject.restructuredAt !== this.tick) continue;
      this.#stopDriving(clip);
      clip.findDriven(this.scheme, (entity) => this.subjectOf(entity));
      for (const target of clip.driven.keys()) {
        (target.drivers ??= new Set()).add(clip);
        target.drivenLanes = undefined;
        this.#touch(target);
      }
    }
  }

  #stopDriving(clip: Clip): void {
    for (const target of clip.driven.keys()) {
      target.drivers!.delete(clip);
      target.drivenLanes = undefined;
      if (this.world.isAlive(target.id)) this.#touch(target);
    }
    clip.driven.clear();
  }
}
