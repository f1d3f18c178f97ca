import {
  Parent,
  type Addition,
  type Component,
  type Holdable,
  type Kind,
  type Term,
} from '../../core/ecs/index.ts';
import type { Random } from '../../core/math/index.ts';
import type { Entity } from '../../core/schema/index.ts';
import { Replica } from '../../net/replication/index.ts';
import { contentOf, type Project } from '../../runtime/game/index.ts';
import { Instance, Owner, ownerOf } from '../../sim/authority/index.ts';
import { ClientSimulation, OnlineWorld } from '../../sim/online/index.ts';
import { Authored, Inner } from '../../sim/scene/index.ts';
import type { Tick } from '../../sim/schedule/index.ts';
import { running, type TickInput } from '../../sim/simulation/index.ts';
import { Teleported } from '../../sim/transform/index.ts';
import { RULES_ENTRY, type Problem } from '../cook/index.ts';
import { RandomPlay } from './random-play.ts';
import { play } from './run.ts';
import { isScratch, type HashedRun } from './scratch.ts';

const ROUNDS = 3;
const MOST_TICKS = 600;
/** Entities times ticks in one round. */
const WORK = 50_000;
/** These reach clients, though not as components. The engine looks after its kinds whose names begin with `$`. */
const UNLISTED: readonly Kind[] = [Parent, Teleported];

interface Finding extends Problem {
  readonly system: string;
  readonly field: string;
}

interface Findings {
  readonly unsent: Map<Kind, Finding>;
  /** What predicted systems add, which is state by being there. */
  readonly added: Set<Kind>;
  /** The predicted systems that draw outside any query. */
  readonly unkeyed: Set<string>;
}

/** Plays an online game at random, and finds the state that predicted systems use but that never reaches a client. */
export function reviewOnline(
  project: Project,
  ticks = MOST_TICKS,
): { problems: Finding[]; advice: Problem[] } {
  const { rules } = project;
  if (!rules.online || !rules.systems.some(({ predicted }) => predicted)) return { problems: [], advice: [] };
  const findings: Findings = { unsent: new Map(), added: new Set(), unkeyed: new Set() };
  const replica = new Replica(
    new ClientSimulation(rules, { player: null, publicSeed: '', content: contentOf(project) }),
  );
  const World = watchedWorld(
    (kind) => replica.replicates(kind) || UNLISTED.includes(kind) || kind.name.startsWith('$'),
    findings,
  );
  const watched = { ...project, rules: { ...rules, online: { ...rules.online, World } } };
  let isOwned = false;
  const runs = Array.from({ length: ROUNDS }, (_, round): HashedRun => {
    const players = new RandomPlay(project, `online-${round}`);
    const origin = { ...players.origin, players: [0, 1] };
    const inputs: TickInput[] = [];
    const hashes: string[] = [];
    let work = 0;
    play(watched, origin, (simulation) => {
      isOwned ||= simulation.world.count([Owner]) > 0;
      work += simulation.world.entityCount;
      hashes.push(simulation.hash());
      if (simulation.tick < ticks && work < WORK) inputs.push(players.next(simulation));
      return inputs[simulation.tick];
    });
    return { origin, inputs, hashes };
  });
  const problems = [...findings.unsent].flatMap(([kind, finding]) =>
    finding.code.includes('write') &&
    !findings.added.has(kind) &&
    runs.every((run) => isScratch(project, run, kind))
      ? []
      : finding,
  );
  const unowned = {
    file: RULES_ENTRY,
    code: 'owner-missing',
    problem: 'Some systems are predicted, but no entity had an Owner, so clients would predict nothing.',
    remedy: "Give each player's entity Owner({ player }) as that player joins.",
  };
  const unkeyed = Array.from(findings.unkeyed, (system) => ({
    file: RULES_ENTRY,
    code: 'predicted-draw-unkeyed',
    problem: `The predicted system "${system}" draws a random number outside any query, where a client gets another.`,
    remedy: "Draw while visiting the player's entity, or move that part to an unmarked system.",
  }));
  return { problems, advice: isOwned ? unkeyed : [unowned] };
}

/** A world that notes what its rules read and write. */
function watchedWorld(isSent: (kind: Kind) => boolean, findings: Findings): typeof OnlineWorld {
  return class extends OnlineWorld {
    /** By kind, the entities on which code, and not content, has put or changed it. A resource's is null. */
    readonly #changed = new Map<Kind, Set<Entity | null>>();
    /** A prefab is being spawned. */
    #building = false;

    constructor(...args: ConstructorParameters<typeof OnlineWorld>) {
      super(...args);
      const spawn = this.spawn as (...parts: Addition[]) => Entity;
      this.spawn = ((...parts: Addition[]) => {
        const wasBuilding = this.#building;
        this.#building = true;
        try {
          const entity = spawn(...parts);
          if (!wasBuilding)
            for (const { component } of parts) if (component) this.#noteChange(entity, component);
          return entity;
        } finally {
          this.#building = wasBuilding;
        }
      }) as Tick['spawn'];
    }

    override add(entity: Entity, ...additions: Addition[]): void {
      super.add(entity, ...additions);
      const isContent =
        super.has(entity, Authored) || super.has(entity, Inner) || super.has(entity, Instance);
      // A scene's entities get their components in the same way, as it loads.
      if (this.#building || (isContent && ownerOf(this, entity) === null)) return;
      for (const { component } of additions) {
        if (this.system?.predicted) findings.added.add(component);
        this.#noteWrite(entity, component);
      }
    }

    override write(owner: Entity | Kind, kind?: Kind): never {
      this.#noteWrite(kind ? (owner as Entity) : null, kind ?? (owner as Kind));
      return super.write(owner as Entity, kind as Component) as never;
    }

    override get(owner: Entity | Kind, kind?: Kind): never {
      this.#noteRead(kind ? (owner as Entity) : null, kind ?? (owner as Kind));
      return super.get(owner as Entity, kind as Component) as never;
    }

    override has(entity: Entity | null, kind: Holdable): boolean {
      if (entity !== null) this.#noteRead(entity, kind);
      return super.has(entity, kind);
    }

    override get random(): Random {
      return this.stream('');
    }

    override stream(name: string): Random {
      const { system } = this;
      if (system?.predicted && !system.reader && !this.isInQuery) findings.unkeyed.add(system.name);
      return super.stream(name);
    }

    protected override narrow(terms: readonly Term[]): readonly Term[] {
      for (const term of terms) {
        const kind = 'access' in term ? term.component : term;
        if (isSent(kind)) continue;
        if ('access' in term && term.access.endsWith('write'))
          for (const entity of this.all(terms))
            if (super.has(entity, kind as Holdable)) this.#noteWrite(entity, kind);
        for (const entity of this.#changed.get(kind) ?? [])
          if (this.isAlive(entity)) this.#noteRead(entity, kind);
          else this.#changed.get(kind)!.delete(entity);
      }
      return terms;
    }

    #noteChange(entity: Entity | null, kind: Kind): void {
      if (isSent(kind) || running.system === 'entry scene') return;
      this.#changed.set(kind, (this.#changed.get(kind) ?? new Set()).add(entity));
    }

    #noteWrite(entity: Entity | null, kind: Kind): void {
      if (isSent(kind)) return;
      if (!this.system?.predicted) return this.#noteChange(entity, kind);
      if (entity === null || ownerOf(this, entity) !== null) this.#report('write', kind);
      else this.#noteChange(entity, kind);
    }

    /** What is read of nobody's entity matters if a player is acting, or if it is in the way. */
    #noteRead(entity: Entity | null, kind: Kind): void {
      if (!this.system?.predicted || !this.#changed.get(kind)?.has(entity)) return;
      const matters = entity === null || kind.name.includes('Collider') || this.actor !== undefined;
      if (matters || ownerOf(this, entity) !== null) this.#report('read', kind);
    }

    #report(use: 'read' | 'write', kind: Kind): void {
      // A read comes first, since a client may then lack the component altogether.
      if (use === 'write' ? findings.unsent.has(kind) : findings.unsent.get(kind)?.code.includes(use)) return;
      const { name, role } = kind;
      const system = this.system!.name;
      const isHeld = role !== 'resource';
      findings.unsent.set(kind, {
        file: RULES_ENTRY,
        code: `predicted-${use}-unreplicated`,
        problem:
          use === 'write'
            ? `The predicted system "${system}" writes ${name}, which is not replicated, so a wrong guess would never be corrected.`
            : `The predicted system "${system}" reads ${name}, which the server sets but does not replicate, so clients would guess wrong.`,
        remedy: `List ${name} in online({ replicate })${isHeld ? `, as replicate(${name}, { to: 'owner' }) if only its owner needs it` : ''}, or take the system out of predict().`,
        system,
        field: name,
      });
    }
  };
}
