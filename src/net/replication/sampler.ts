import { lowestBit, SlotSet, slotOf, SwitchedOff, type World } from '../../core/ecs/index.ts';
import { CARD, cardOf, LATEST, type Archive } from './archive.ts';
import { drivenLanesOf } from './clips.ts';
import type { Facet } from './facet.ts';
import { Listing, wordOf } from './marks.ts';
import { NO_LINK } from './parts.ts';
import { Batch, sampleLanes } from './batch.ts';
import type { Scheme } from './scheme.ts';
import { DRIVEN, JUMPS, LINKS, PARENT, SWITCHED_OFF, type Shape } from './shape.ts';
import type { Subject } from './subject.ts';

const NONE: readonly number[] = [];

/** Takes the world's values into the archive. */
export class Sampler {
  /** The entities that have only scalars, no owner and no keyframes, and so are sampled by index, many at a time. */
  readonly plain = new SlotSet();
  /** The entities whose common facets have changed at this update. */
  readonly changed = new Listing();
  /** Resources, and what has an owner or large values, if it has changed. */
  readonly special: Subject[] = [];
  readonly #world: World;
  readonly #tickRate: number;
  readonly #scheme: Scheme;
  readonly #archive: Archive;
  readonly #batch = new Batch();
  #tick = -1;
  #previous = -1;

  constructor(world: World, tickRate: number, scheme: Scheme, archive: Archive) {
    this.#world = world;
    this.#tickRate = tickRate;
    this.#scheme = scheme;
    this.#archive = archive;
  }

  /** Samples the plain among `touched`, and then the `others`. */
  update(tick: number, touched: Listing, others: readonly Subject[]): void {
    this.#previous = this.#tick;
    this.#tick = tick;
    this.changed.clear();
    this.special.length = 0;
    for (const word of touched.words)
      this.#samplePlain(word, touched.wordAt(word) & wordOf(this.plain, word));
    for (const subject of others) {
      const { index, common, own, clips, drivers } = subject;
      const isResource = index < this.#scheme.resources.length;
      const isNews = this.#sample(subject, common);
      const isOwnNews = own !== undefined && this.#sample(subject, own);
      if (!isResource && common.changedAt === tick) this.changed.add(index);
      if (isOwnNews || (isNews && (isResource || own || common.largeAt === tick))) this.special.push(subject);
      if (!isResource && !own && !clips?.length && !drivers?.size && !common.shape.hasValues)
        this.plain.add(index);
    }
  }

  #samplePlain(word: number, bits: number): void {
    const archive = this.#archive;
    const batch = this.#batch;
    const { storage } = this.#world;
    const firstSlot = (word << 5) - this.#scheme.resources.length;
    let changed = 0;
    // Each round takes those of one shape.
    while (bits !== 0) {
      const shape: Shape = archive.shapes[cardOf((word << 5) + lowestBit(bits), false)]!;
      for (let left = bits; left !== 0; left &= left - 1) {
        const nth = lowestBit(left);
        const card = cardOf((word << 5) + nth, false);
        if (archive.shapes[card] !== shape) continue;
        const draft = archive.store(archive.lanes, archive.cards[card * CARD + LATEST]!, shape.laneCount);
        batch.add(firstSlot + nth, draft, storage.entityAt(firstSlot + nth));
        bits ^= 1 << nth;
      }
      for (const part of shape.parts)
        batch.sample(archive.lanes, part, storage.store(part.kind), this.#scheme.assets);
      for (let k = 0; k < batch.count; k++) {
        const nth = batch.slots[k]! - firstSlot;
        if (archive.commit(cardOf((word << 5) + nth, false), batch.places[k]!, this.#tick, this.#previous))
          changed |= 1 << nth;
      }
      batch.count = 0;
    }
    this.changed.addWord(word, changed);
  }

  #sample(subject: Subject, facet: Facet): boolean {
    const scheme = this.#scheme;
    const tick = this.#tick;
    const { storage } = this.#world;
    const { id, index } = subject;
    const slot = index < scheme.resources.length ? 0 : slotOf(id);
    const draft = facet.draft();
    const { lanes, shape } = draft;
    // A clip's progress, and the lanes that keyframes move, depend on what was there.
    const old =
      (subject.clips || subject.drivers) && shape === facet.form.shape ? shape.copyOf(draft) : undefined;
    for (const part of shape.parts) {
      const store = storage.store(part.kind);
      // A resource that has never been reached has no row yet.
      if (store.count === 0) continue;
      const row = store.rowOf(slot);
      sampleLanes(lanes, part, store, slot, id, scheme.assets);
      for (let i = 0; i < part.cells.length; i++) {
        const { column } = part.cells[i]!;
        if (column >= 0) facet.fill(draft, part.firstCell + i, store.values[column]!.save(row), scheme, tick);
        else {
          const clip = subject.clips!.find(({ kind }) => kind === part.kind)!;
          clip.compare(part, draft, old?.lanes, facet.form.boxes, this.#tickRate);
          draft.setBox(part.firstCell + i, clip.box);
        }
      }
    }
    if (subject.restructuredAt === tick || facet.changedAt < 0) {
      lanes[PARENT] = subject.parent ? subject.parent.id - id : NO_LINK;
      lanes[SWITCHED_OFF] = this.#world.has(id, SwitchedOff) || subject.isDormant ? 1 : 0;
      lanes[JUMPS] = subject.jumps;
      if (subject.links) facet.fill(draft, LINKS, subject.links, scheme, tick);
    }
    if (subject.drivers && !facet.forOwner) {
      const driven = (subject.drivenLanes ??=
        subject.drivers.size > 0 ? drivenLanesOf(subject, shape) : NONE);
      facet.fill(draft, DRIVEN, driven, scheme, tick);
      if (old) for (const lane of driven) lanes[lane] = old.lanes[lane]!;
    }
    if (old) shape.release(old);
    return facet.commit(draft, tick, this.#previous);
  }
}
