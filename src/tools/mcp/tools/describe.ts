import { z } from 'zod';
import { fail, suggest } from '../../../core/errors/index.ts';
import type { Project } from '../../../runtime/game/index.ts';
import { kindNamed, visibleKinds } from '../entities.ts';
import { fieldsOf } from '../notation.ts';
import { abridged, pageOf, PAGING } from '../paging.ts';
import { tool, type Tool } from '../tool.ts';
import { standingOf } from './keep.ts';

const ACTION_VALUES = {
  button: 'true',
  axis: '-1 to 1',
  axis2: '{x, y}',
  pointer: '{x, y}',
  text: 'a string',
};

const describeProject = tool({
  name: 'project_describe',
  description:
    "Start here. Gives the game's scenes, its kinds of assets, the actions and commands that run takes, its systems, and what is unsaved.",
  input: {},
  async run(_, session) {
    const { config, manifest, problems } = await session.cooked();
    const assets: Record<string, number> = {};
    for (const { kind } of Object.values(manifest.assets)) assets[kind] = (assets[kind] ?? 0) + 1;
    const named = (kind: string): string[] =>
      Object.keys(manifest.assets).filter((name) => manifest.assets[name]!.kind === kind);
    const history = await session.documents.use(standingOf);
    const code = await session
      .project()
      .then(rulesOf, (thrown) => ({ codeIsBroken: session.host.explain(thrown) }));
    return abridged({
      name: config.name,
      tickRate: config.tickRate,
      entryScene: config.scene ?? null,
      scenes: named('scene'),
      prefabs: named('prefab'),
      assets,
      contentProblems: problems.length || undefined,
      ...code,
      editorIsOpen: session.documents.isAttached,
      ...history,
    }) as object;
  },
});

function rulesOf({ rules }: Project): object {
  return {
    actions: Object.fromEntries(
      Object.entries(rules.actions.spec).map(([name, { kind }]) => [name, `${kind}: ${ACTION_VALUES[kind]}`]),
    ),
    commands: Object.fromEntries(
      Array.from(rules.commands, ([name, { schema }]) => [name, fieldsOf(schema)]),
    ),
    setup: fieldsOf(rules.setup),
    systems: rules.systems.map(({ name }) => name),
  };
}

const describeSchemas = tool({
  name: 'schema_describe',
  description:
    'With "names": the fields of those components, with types, ranges, units and defaults. In a type, a bare name such as {x, y} is a number. ' +
    "Without: lists the components, tags and resources, the game's own first, with the systems that query each. Scenes hold components and tags; resources exist only in a run.",
  input: {
    names: z.array(z.string()).max(100).optional().describe('Such as ["Transform2", "Sprite"].'),
    search: z
      .string()
      .default('')
      .describe('Lists only those whose name, or a field of which, contains this.'),
    ...PAGING,
  },
  async run({ names, search, ...page }, session) {
    const { findKind, systems } = (await session.project()).rules;
    if (names) {
      const kinds = names.map((name) => kindNamed(findKind, name));
      return pageOf(kinds, page, ({ name, role, schema }) => ({ name, role, fields: fieldsOf(schema) }));
    }
    const kinds = visibleKinds(findKind)
      .filter(({ name, schema }) =>
        [name, ...Object.keys(schema.fields)].some((one) => one.toLowerCase().includes(search.toLowerCase())),
      )
      // The game's are declared after the engine's.
      .sort((one, other) => other.id - one.id);
    return pageOf(kinds, page, (kind) => {
      const users = systems.filter(({ terms = [] }) =>
        terms.some((term) => (term as { component?: unknown }).component === kind),
      );
      const used = users.length > 0 ? `; queried by ${users.map(({ name }) => name).join(', ')}` : '';
      const fields = Object.keys(kind.schema.fields).join(', ');
      return `${kind.name} (${kind.role}${fields && `: ${fields}`}${used})`;
    });
  },
});

const listContent = tool({
  name: 'content_list',
  description:
    "Lists the assets: images, models, sounds, scenes, prefabs, tuning and so on. A component's field takes an asset by its name. " +
    'With "name": what is known of that one, such as its frames, clips or nodes.',
  input: {
    kind: z.string().optional().describe('Such as "image", "model" or "prefab".'),
    search: z.string().default('').describe('Only those whose name contains this.'),
    name: z.string().optional(),
    ...PAGING,
  },
  async run({ kind, search, name, ...page }, session) {
    const { manifest, paths, reports } = await session.cooked();
    const names = Object.keys(manifest.assets);
    const summaryOf = (one: string): object => {
      const {
        kind: its,
        bundle,
        width,
        height,
      } = manifest.assets[one]! as unknown as Record<string, unknown>;
      return { name: one, kind: its, file: paths.get(one), bundle, width, height };
    };
    if (name !== undefined) {
      if (!names.includes(name)) fail('asset-unknown', `There is no asset "${name}".`, suggest(name, names));
      return abridged({
        ...summaryOf(name),
        ...reports.get(name)?.facts,
      }) as object;
    }
    const kinds = [...new Set(names.map((one) => manifest.assets[one]!.kind as string))];
    if (kind !== undefined && !kinds.includes(kind)) return { total: 0, items: [], kinds };
    const found = names.filter(
      (one) =>
        (kind ?? manifest.assets[one]!.kind) === manifest.assets[one]!.kind &&
        one.toLowerCase().includes(search.toLowerCase()),
    );
    return pageOf(found, page, summaryOf);
  },
});

export const DESCRIBING: readonly Tool[] = [describeProject, describeSchemas, listContent];
