import { z } from 'zod';
import { copy, type Resource } from '../../../core/ecs/index.ts';
import { fail, suggest } from '../../../core/errors/index.ts';
import type { Entity, Schema } from '../../../core/schema/index.ts';
import { Scenes } from '../../../sim/scene/index.ts';
import type { EmittedEvent } from '../../../sim/simulation/index.ts';
import { FieldHistory, mapReferences, valueAt } from '../../authoring/index.ts';
import { repeatWatched } from '../../check/index.ts';
import { ENTITY_QUERY, kindNamed, pathOf, queryEntities } from '../entities.ts';
import { abridged, pageOf, PAGING, partOf } from '../paging.ts';
import { advance, isOutdated, runOf, startRun, type Run } from '../run.ts';
import { inputsFor, SCRIPT } from '../script.ts';
import type { Session } from '../session.ts';
import { FIELD_PATH, tool, type Tool } from '../tool.ts';

/** Ten minutes at the usual rate. */
const MOST_TICKS = 36_000;
/** Clients give up on a call after a minute. */
const MOST_MS = 40_000;
const EVENTS_SHOWN = 12;
const EVENT_ROOM = 300;

const runTicks = tool({
  name: 'run',
  description:
    'Plays the game with no screen, on the documents as they are, saved or not, and changes none of them. The same input always gives the same result. ' +
    'It goes on from the present tick, so after seek it replaces what followed. It starts afresh with "restart", "scene", "seed", "setup" or "players", or if anything has been edited. ' +
    'Gives the tick and the events; then use world_query or picture.',
  input: {
    ticks: z
      .int()
      .min(0)
      .max(MOST_TICKS)
      .describe('How many to run. project_describe gives how many make a second.'),
    ...SCRIPT,
    until: z.string().optional().describe('Stops early at the first event of this name.'),
    restart: z.boolean().default(false),
    scene: z
      .string()
      .optional()
      .describe("The scene to start in, in place of the game's entry scene. Later restarts keep it."),
    seed: z.union([z.number(), z.string()]).optional(),
    setup: z.record(z.string(), z.unknown()).optional().describe("Values for the game's setup."),
    players: z.array(z.int().min(0)).max(256).optional().describe('Who is playing. The default is [0].'),
  },
  async run({ ticks, until, restart, scene, seed, setup, players, ...script }, session) {
    const file = scene === undefined ? undefined : await session.sceneFile(scene);
    const given = Object.entries({ scene: file, seed, setup, players }).filter(
      ([, value]) => value !== undefined,
    );
    const earlier = session.run;
    const isAsked = !earlier || restart || given.length > 0;
    const isFresh = isAsked || (await isOutdated(session, earlier));
    const run = isFresh
      ? await startRun(session, { ...earlier?.start, ...Object.fromEntries(given) })
      : earlier;
    const inputAt = inputsFor(run.timeline, script, ticks);
    session.run = run;

    const counts: Record<string, number> = {};
    const events: unknown[] = [];
    const refused: unknown[] = [];
    const deadline = performance.now() + MOST_MS;
    let offset = 0;
    let stopped: string | undefined;
    function step(): boolean {
      const input = inputAt(offset);
      const { tick, outcomes, events: emitted } = run.timeline.record(input);
      for (const event of emitted) {
        const { name } = event.kind;
        // The first few, and the first of each kind.
        if (events.length < EVENTS_SHOWN || !counts[name])
          events.push(abridged(eventOf(run, tick, event), EVENT_ROOM));
        counts[name] = (counts[name] ?? 0) + 1;
        if (name === until) stopped = `At the event ${until}.`;
      }
      outcomes.forEach(
        (outcome, at) =>
          outcome.ok || refused.push({ tick, command: input.commands![at]!.name, reason: outcome.reason }),
      );
      if (performance.now() > deadline)
        stopped ??= `After ${offset + 1} ticks, for time. Call again to go on.`;
      return ++offset < ticks && !stopped;
    }
    if (ticks > 0) advance(run, step);
    return abridged({
      started: isFresh ? (isAsked ? true : 'Afresh from tick 0, since something was edited.') : undefined,
      ...(await statusOf(session, run)),
      stopped: stopped ?? (until === undefined ? undefined : `At the end, with no event named ${until}.`),
      ...(events.length > 0 && { eventCounts: counts, events }),
      ...(refused.length > 0 && { refused }),
    }) as object;
  },
});

const seek = tool({
  name: 'seek',
  description:
    'Winds the run back, or forward again, to a tick that it has reached. Gives the events of that tick. world_query and picture then show that moment.',
  input: { tick: z.int().min(0), ...PAGING },
  async run({ tick, ...page }, session) {
    const run = runOf(session);
    const { timeline } = run;
    if (tick > timeline.length)
      fail(
        'seek-out-of-range',
        `The run has reached only tick ${timeline.length}.`,
        'Give one up to that, or call run.',
      );
    advance(run, () => (timeline.seek(tick), false));
    const events = pageOf(timeline.eventsAt(tick), page, (event) => eventOf(run, tick, event));
    return {
      ...(await statusOf(session, run)),
      ...(await ageOf(session, run)),
      ...(events.total > 0 && { events }),
    };
  },
});

const queryWorld = tool({
  name: 'world_query',
  description:
    'Reads the run at its present tick: entities, as scene_query does, or a resource such as a score. Entities from a scene keep their ids; those that the rules spawned have ids that start with "#".',
  input: {
    resource: z
      .string()
      .optional()
      .describe('A resource by name, in place of entities. "field" picks a part of it.'),
    ...ENTITY_QUERY,
  },
  async run({ resource, ...query }, session) {
    const run = runOf(session);
    const { world, tick } = run.timeline.simulation;
    const moment = { tick, ...(await ageOf(session, run)) };
    if (resource === undefined) return { ...moment, ...queryEntities(run.source, query) };
    const kind = kindNamed(world.findKind, resource);
    if (kind.role !== 'resource')
      fail('kind-role', `${resource} is a ${kind.role}, and no resource.`, `Give "with": ["${resource}"].`);
    const value = valueAt(
      jsonOf(run, kind.schema, copy(world.get(kind as Resource))) as never,
      query.field ?? [],
    );
    if (value === undefined)
      fail(
        'field-unknown',
        `${resource} has no ${query.field!.join('.')}.`,
        'Leave out "field" to see what it has.',
      );
    return { ...moment, ...partOf(value, query) };
  },
});

const history = tool({
  name: 'world_history',
  description:
    'Gives each change of one value through the whole run, as [tick, value], and which system last changed it before the present tick. Use it to follow a path, or to learn why something happened.',
  input: {
    entity: z.string().optional().describe('By id or unique name. Leave it out for a resource.'),
    component: z.string().describe('A component or a resource.'),
    field: FIELD_PATH.default([]).describe('Such as ["x"].'),
    every: z.int().min(1).default(1).describe('Gives only each nth change, and the last.'),
    ...PAGING,
  },
  async run({ entity, component, field, every, ...page }, session) {
    const run = runOf(session);
    const { timeline, source } = run;
    const { role, schema } = kindNamed(source.world.findKind, component);
    if ((role === 'resource') !== (entity === undefined))
      fail(
        'kind-role',
        `${component} is a ${role}.`,
        role === 'resource' ? 'Leave out "entity".' : 'Give an "entity".',
      );
    if (field.length > 0 && !Object.hasOwn(schema.fields, field[0]!))
      fail(
        'field-unknown',
        `${component} has no field "${field[0]}".`,
        suggest(String(field[0]), Object.keys(schema.fields)),
      );
    const owner = entity === undefined ? null : source.entityOf(pathOf(source, entity));
    const changes = new FieldHistory(timeline, { entity: owner, component, path: field });
    repeatWatched(() => {
      let left = 1;
      return !changes.advance(() => left-- > 0);
    });
    const { position, system, from, to } = changes.lastChange(timeline.position);
    const picked = [...changes.positions.keys()].filter(
      (at) => at % every === 0 || at === changes.positions.length - 1,
    );
    return {
      ...(await ageOf(session, run)),
      lastChange: abridged({ tick: position, system, from: plain(from), to: plain(to) }, EVENT_ROOM * 2),
      ...pageOf(picked, page, (at) => [changes.positions[at], plain(changes.values[at])]),
    };
  },
});

async function ageOf(session: Session, run: Run): Promise<{ outdated?: string }> {
  const outdated = 'This run began before the latest edits. Call run to play with them.';
  // A run can still be read while the code is broken.
  return (await isOutdated(session, run).catch(() => true)) ? { outdated } : {};
}

async function statusOf(session: Session, { timeline }: Run): Promise<object> {
  const { simulation, position, length } = timeline;
  const scenes = simulation.world.get(Scenes).loaded.map(({ key }) => key);
  const [name] =
    [...(await session.cooked()).paths].find(
      ([, path]) => path === session.lastScene && path.endsWith('.scene.json'),
    ) ?? [];
  return {
    tick: position,
    lastTick: length > position ? length : undefined,
    hash: simulation.hash(),
    entities: simulation.world.entityCount,
    scenes,
    note:
      name === undefined || scenes.includes(name)
        ? undefined
        : `"${name}" isn't loaded. To start in it, give it as "scene".`,
  };
}

function eventOf(run: Run, tick: number, { kind, data }: EmittedEvent): object {
  return { tick, event: kind.name, data: jsonOf(run, kind.schema, data) };
}

/** As a file would have it, with ids for entities. */
function jsonOf({ source }: Run, schema: Schema, value: unknown): unknown {
  return mapReferences(schema, schema.encode(value as never), (to: Entity) => source.pathOf(to) ?? null);
}

/** Maps and typed arrays, which JSON would lose, become lists. */
function plain(value: unknown): unknown {
  const listed = (_: string, part: unknown): unknown =>
    part instanceof Map || ArrayBuffer.isView(part) ? [...(part as Iterable<unknown>)] : part;
  return JSON.parse(JSON.stringify(value ?? null, listed));
}

export const PLAYING: readonly Tool[] = [runTicks, seek, queryWorld, history];
