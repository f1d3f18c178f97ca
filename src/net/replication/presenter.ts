import { Parent, SwitchedOff, type Kind, type World } from '../../core/ecs/index.ts';
import type { Entity, Values } from '../../core/schema/index.ts';
import { Predicted, SpawnKey } from '../../sim/authority/index.ts';
import { Inner } from '../../sim/scene/index.ts';
import { Bundles, type EmittedEvent, type Simulation } from '../../sim/simulation/index.ts';
import { Teleported } from '../../sim/transform/index.ts';
import { Directory } from './directory.ts';
import type { Ghost } from './ghost.ts';
import type { Ghosts } from './ghosts.ts';
import { Painter } from './painter.ts';
import { Projector } from './projector.ts';
import type { Scheme } from './scheme.ts';
import { JUMPS, PARENT, type State } from './shape.ts';
import { Watcher } from './watcher.ts';

/** Gives the entity that the client spawned in advance under this key, if it did. */
export type Claim = (key: Values<typeof SpawnKey.schema.fields>) => Entity | undefined;

/** When packets stop, what was moving carries on for this long, and then holds. */
const EXTRAPOLATION_SECONDS = 0.1;

/** Brings a client's world to a time: what exists, what it holds, and what clips have made of it. */
export class Presenter {
  readonly owned = new Set<Entity>();
  claim: Claim | undefined;
  readonly directory: Directory;
  readonly painter: Painter;
  readonly #world: World;
  readonly #scheme: Scheme;
  readonly #ghosts: Ghosts;
  readonly #projector: Projector;
  readonly #watcher: Watcher;
  readonly #mostAhead: number;
  #teleported: Entity[] = [];

  constructor(simulation: Simulation, scheme: Scheme, ghosts: Ghosts) {
    const world = (this.#world = simulation.world);
    const marks: readonly Kind[] = [Parent, SwitchedOff, Predicted];
    this.#scheme = scheme;
    this.#ghosts = ghosts;
    this.#mostAhead = EXTRAPOLATION_SECONDS * simulation.tickRate;
    this.#watcher = new Watcher(world, (kind) => scheme.replicates(kind) || marks.includes(kind));
    this.#projector = new Projector(simulation);
    this.directory = new Directory(scheme, ghosts);
    this.painter = new Painter(world, scheme, this.directory, this.#projector, this.#watcher.stores);
  }

  show(time: number): EmittedEvent[] {
    const world = this.#world;
    const ghosts = this.#ghosts;
    const elapsed = ghosts.shown === -Infinity ? 0 : time - ghosts.shown;
    const isNewTime = time !== ghosts.shown;
    ghosts.shown = time;
    ghosts.latestShown = ghosts.latestTick;
    if (isNewTime)
      for (const entity of this.#teleported.splice(0))
        if (world.isAlive(entity)) world.remove(entity, Teleported);
    if (isNewTime) this.#projector.advance(Math.max(elapsed, 0));
    this.#watcher.drain(this.#disturb, this.#disturb);
    for (const ghost of ghosts.active) if (this.#hasEnded(ghost)) this.#remove(ghost);
    for (const ghost of ghosts.active) this.#embody(ghost);
    this.#paintAll();
    if (!isNewTime) return [];
    const events = this.#projector.catchUp(time);
    // Root motion and relative tracks add to what the server has sent, which includes them already.
    this.#watcher.drain(this.#disturb, this.#disturb);
    for (const ghost of ghosts.active) if (ghost.isDisturbed) this.#paint(ghost);
    this.#watcher.forget();
    return events;
  }

  /** Writes one sample into an entity that the client predicts. */
  restore(ghost: Ghost, tick: number): void {
    const at = Math.max(ghost.positionAt(tick), 0);
    const state = ghost.samples[at]!;
    const jumpsBefore =
      at > 0 && state.tick === tick ? ghost.samples[at - 1]!.lanes[JUMPS] : state.lanes[JUMPS];
    // So that a store which has just been made is among the painter's.
    this.#watcher.discover();
    ghost.isDisturbed = true;
    this.painter.paint(ghost, state);
    ghost.jumps = state.lanes[JUMPS]!;
    if (jumpsBefore !== ghost.jumps) this.#world.add(ghost.entity!, Teleported);
  }

  readonly #disturb = (slot: number, kind?: Kind): void => {
    const isResource = kind?.role === 'resource';
    const ghost = isResource
      ? this.#ghosts.byId.get(this.#scheme.resources.indexOf(kind))
      : this.directory.inSlot(slot);
    if (!ghost) return;
    ghost.isDisturbed = true;
    this.#ghosts.active.add(ghost);
  };

  #isResource({ index }: Ghost): boolean {
    return index < this.#scheme.resources.length;
  }

  /** What the client owns doesn't wait for the time on show, and nor do bundles, which take time to fetch. */
  #isPrompt(ghost: Ghost): boolean {
    return ghost.newest.shape.forOwner || this.#scheme.resources[ghost.index] === Bundles;
  }

  #hasEnded(ghost: Ghost): boolean {
    return ghost.endsAt <= this.#ghosts.shown || (ghost.endsAt < Infinity && this.#isPrompt(ghost));
  }

  #remove(ghost: Ghost): void {
    const world = this.#world;
    const { entity } = ghost;
    this.directory.leave(ghost);
    this.#ghosts.forget(ghost);
    if (entity === undefined) return;
    this.owned.delete(entity);
    if (!world.isAlive(entity)) return;
    // The server says for itself which of the descendants have gone.
    for (const child of world.childrenOf(entity)) {
      const theirs = this.directory.ghostOf(child);
      if (!theirs) continue;
      world.remove(child, Parent);
      this.#ghosts.active.add(theirs);
    }
    world.despawn(entity);
  }

  /** Gives a ghost its entity, once it is due. */
  #embody(ghost: Ghost): void {
    const world = this.#world;
    if (this.#isResource(ghost)) return;
    if (ghost.entity !== undefined && !world.isAlive(ghost.entity)) {
      this.owned.delete(ghost.entity);
      this.directory.leave(ghost);
    }
    const { newest, origin } = ghost;
    if (ghost.entity === undefined && this.#isDue(ghost)) {
      let entity = newest.shape.forOwner ? this.#claim(ghost) : undefined;
      if (entity === undefined) {
        entity = world.spawn(...origin.marks);
        for (const part of origin.node?.parts ?? []) if (!part.linked) world.add(entity, part);
      }
      ghost.shape = undefined;
      ghost.isUnlinked = true;
      ghost.jumps = this.#sampleShown(ghost).lanes[JUMPS]!;
      this.directory.enter(ghost, entity);
    }
    if (ghost.entity === undefined) return;
    if (newest.shape.forOwner) this.owned.add(ghost.entity);
    else this.owned.delete(ghost.entity);
  }

  #isDue(ghost: Ghost): boolean {
    return ghost.isEarly || ghost.samples[0]!.tick <= this.#ghosts.shown || this.#isPrompt(ghost);
  }

  /** A predicted spawn is known by its key, and a part of one by its id within the prefab. */
  #claim(ghost: Ghost): Entity | undefined {
    const world = this.#world;
    const { newest, origin } = ghost;
    if (newest.shape.partOf(SpawnKey)) {
      const key = this.painter.unpacker.components(ghost, newest).get(SpawnKey)!;
      const claimed = this.claim?.(key as Parameters<Claim>[0]);
      if (claimed !== undefined) return claimed;
    }
    const parent = this.#ghosts.byId.get(ghost.id + newest.lanes[PARENT]!);
    if (
      !parent ||
      !origin.node ||
      parent.origin.source !== origin.source ||
      parent.origin.index >= origin.index
    )
      return undefined;
    this.#embody(parent);
    const { id } = origin.node;
    const siblings = parent.entity === undefined ? [] : world.childrenOf(parent.entity);
    return siblings.find((child) => world.find(child, Inner)?.id === id && !this.directory.ghostOf(child));
  }

  #sampleShown(ghost: Ghost): State {
    return this.#isPrompt(ghost)
      ? ghost.newest
      : ghost.samples[Math.max(ghost.positionAt(this.#ghosts.shown), 0)]!;
  }

  #paintAll(): void {
    const { active, latestTick, shown } = this.#ghosts;
    this.#watcher.discover();
    for (const ghost of active) {
      this.#paint(ghost);
      const { tick } = ghost.newest;
      if (tick <= shown && tick < latestTick && ghost.endsAt === Infinity && !ghost.isDisturbed)
        active.delete(ghost);
    }
    this.#watcher.forget();
  }

  #paint(ghost: Ghost): void {
    const { entity, samples } = ghost;
    const { shown, latestTick } = this.#ghosts;
    if (
      entity === undefined
        ? !this.#isResource(ghost) || !this.#isDue(ghost)
        : this.#world.has(entity, Predicted)
    ) {
      // Losing the mark disturbs it again.
      ghost.isDisturbed = false;
      return;
    }
    const state = this.#sampleShown(ghost);
    const at = samples.lastIndexOf(state);
    const next = samples[at + 1];
    const last = at > 0 ? samples[at - 1] : undefined;
    if (next) this.painter.paint(ghost, state, next, shareOf(state, next, shown));
    else if (last && state.tick === latestTick && shown > latestTick && !this.#isPrompt(ghost))
      this.painter.paint(
        ghost,
        state,
        last,
        1 - shareOf(last, state, Math.min(shown, latestTick + this.#mostAhead)),
      );
    else this.painter.paint(ghost, state);
    if (entity === undefined || ghost.jumps === state.lanes[JUMPS]) return;
    ghost.jumps = state.lanes[JUMPS]!;
    this.#world.add(entity, Teleported);
    this.#teleported.push(entity);
  }
}

/** How far a time is on the way from one sample to the next. */
function shareOf(from: State, to: State, time: number): number {
  const start = Math.max(from.tick, to.setOut);
  return Math.max((time - start) / (to.tick - start), 0);
}
