import { z } from 'zod';
import { fail } from '../../core/errors/index.ts';
import { RESERVED_KEYS, type EntityChanges } from '../../core/formats/index.ts';
import type { Json } from '../../core/schema/index.ts';
import { CONFIG_FILE } from '../../runtime/config/index.ts';
import { edits, type Batch, type Preview } from '../authoring/index.ts';
import { CONTENT_FOLDER } from '../cook/index.ts';
import { FIELD_PATH } from './tool.ts';

/** Leaves room for a quaternion that is rounded to two digits. */
const MOST_LENGTH_ERROR = 0.02;

const ENTITY = z.string().describe('By id, path or unique name.');
const ENTITIES = z.array(z.string()).min(1).max(1000).describe('By id, path or unique name.');
const COMPONENTS = z
  .record(z.string(), z.record(z.string(), z.unknown()).nullable())
  .default({})
  .describe(
    'Fields by component, such as {"Transform2": {"x": 32}, "Sprite": {"image": "hero"}}. A tag takes {}.',
  );
const KEYS = {
  name: z.string().optional(),
  active: z.boolean().optional(),
  group: z.string().optional().describe('A spawn group, which waits until the rules spawn it.'),
};
const PLACE = {
  parent: z
    .string()
    .nullable()
    .optional()
    .describe('The default is the top of a scene, or the root of a prefab.'),
  before: z.string().optional().describe('A sibling.'),
};

function kind<Op extends string, Shape extends z.ZodRawShape>(op: Op, description: string, shape: Shape) {
  const error = ({ code, keys }: { code: string; keys?: unknown }): string | undefined =>
    code === 'unrecognized_keys'
      ? `"${op}" has no ${JSON.stringify(keys)}. It takes ${Object.keys(shape).join(', ')}.`
      : undefined;
  return z.strictObject({ op: z.literal(op), ...shape }, { error }).describe(description);
}

export const SCENE_EDIT = z.discriminatedUnion('op', [
  kind('add', 'Adds an entity. Fields that are left out take their defaults.', {
    id: z
      .string()
      .regex(/^[\w.-]{1,64}$/)
      .optional()
      .describe('Give one if a field is to refer to it. The default is random.'),
    prefab: z
      .string()
      .optional()
      .describe('Makes it an instance of this prefab or model. "components" then override its root.'),
    components: COMPONENTS,
    ...KEYS,
    ...PLACE,
  }),
  kind(
    'addAsset',
    'Adds what shows or plays an image, model, prefab, map, sound, emitter, font or environment.',
    {
      asset: z.string(),
      position: z
        .strictObject({ x: z.number(), y: z.number(), z: z.number().optional() })
        .optional()
        .describe('In the world.'),
      ...PLACE,
    },
  ),
  kind(
    'set',
    'Changes only the fields given. A missing component is added, and null removes one. Inside an instance ("door1/hinge"), it makes overrides.',
    {
      entity: ENTITY,
      components: COMPONENTS,
      ...KEYS,
    },
  ),
  kind('reset', "Takes a value out of the file, so that the default or the prefab's holds again.", {
    entity: ENTITY,
    field: FIELD_PATH.min(1).describe('Such as ["Sprite", "tint"].'),
  }),
  kind('remove', 'Removes entities with their descendants, and clears references to them.', {
    entities: ENTITIES,
  }),
  kind('reparent', 'Moves entities in the tree, and keeps them where they are in the world.', {
    entities: ENTITIES,
    ...PLACE,
  }),
  kind('duplicate', 'Copies an entity with its descendants, and changes the copy as "set" would.', {
    entity: ENTITY,
    components: COMPONENTS,
    ...KEYS,
  }),
  kind('makePrefab', 'Makes a prefab of entities, and puts an instance in their place.', {
    entities: ENTITIES,
    prefab: z.string().describe('Its name, such as "props/coin".'),
  }),
  kind('unpack', 'Turns instances into plain entities.', { entities: ENTITIES }),
  kind('applyOverrides', "Moves an instance's overrides into its prefab.", { entity: ENTITY }),
  kind('revertOverrides', "Takes an instance's overrides away.", { entity: ENTITY }),
  kind(
    'setJson',
    `Sets a value in another JSON file: tuning, a material, a map or ${CONFIG_FILE}, whose ["scene"] is the entry scene.`,
    {
      file: z.string().describe('Such as "content/balance.tuning.json".'),
      path: FIELD_PATH.describe('Such as ["values", "speed"].'),
      value: z.unknown().optional().describe('Left out, the key is taken away.'),
    },
  ),
]);

export type SceneEdit = z.output<typeof SCENE_EDIT>;

/** What an edit needs of a draft. */
interface Desk {
  readonly preview: Preview;
  pathOf(given: string): string;
  apply(batch: Batch): void;
}

/** Carries out one edit, and returns the ids of the entities that it made. */
export function perform(desk: Desk, edit: SceneEdit): readonly string[] {
  const changed = edit.op === 'set' ? desk.pathOf(edit.entity) : undefined;
  const made = carryOut(desk, edit);
  if ('components' in edit) checkRotations(desk.preview, changed ?? made[0]!, edit.components);
  return made;
}

/** A quaternion's schema takes any numbers, so angles that are given in its place would go unnoticed. */
function checkRotations(preview: Preview, path: string, given: z.output<typeof COMPONENTS>): void {
  for (const [component, fields] of Object.entries(given))
    for (const field in fields) {
      if (preview.findKind(component)?.schema.fields[field]?.kind !== 'quat') continue;
      const value = preview.componentsOf(path)?.[component]?.[field] as Record<string, number> | undefined;
      if (value && Math.abs(Math.hypot(...Object.values(value)) - 1) > MOST_LENGTH_ERROR)
        fail(
          'rotation-invalid',
          `${component}.${field} would be ${JSON.stringify(value)}, which is no unit quaternion.`,
          'Give all of x, y, z and w. A turn by an angle a about Y is {x: 0, y: sin(a/2), z: 0, w: cos(a/2)}.',
        );
    }
}

function carryOut(desk: Desk, edit: SceneEdit): readonly string[] {
  const apply = (batch: Batch & { readonly select?: readonly string[] }): readonly string[] => {
    desk.apply(batch);
    return batch.select ?? [];
  };
  if (edit.op === 'setJson') {
    const { op, file, path, value } = edit;
    return apply({
      name: op,
      operations: [{ op, file, path, ...(value !== undefined && { value: value as Json }) }],
    });
  }
  const { preview } = desk;
  const find = (given: string): string => desk.pathOf(given);
  const paths = 'entity' in edit ? [find(edit.entity)] : 'entities' in edit ? edit.entities.map(find) : [];
  const { parent, before } = edit as { parent?: string | null; before?: string };
  const place = { parent: parent ? find(parent) : null, before: before && find(before) };
  switch (edit.op) {
    case 'add': {
      const { id, prefab } = edit;
      const found = prefab === undefined ? undefined : preview.prefabs.find(prefab);
      if (found && 'code' in found) fail(found.code, `It can't be added: ${found.problem}`, found.remedy);
      // Named afterwards, since `add` would number a name that a sibling has.
      const { name, ...changes } = changesOf(edit);
      const made = apply(
        edits.add(preview, { ...changes, ...(id && { id }), ...(prefab && { prefab }) }, place),
      );
      if (name !== undefined) apply(edits.set(preview, made[0]!, { name }));
      return made;
    }
    case 'addAsset': {
      const { asset: name, position } = edit;
      const found = preview.prefabs.names().includes(name)
        ? 'prefab'
        : preview.project.manifest.assets[name]?.kind;
      if (!found || !edits.canAdd(found))
        fail(
          'asset-unknown',
          found ? `A ${found} can't be an entity.` : `There is no asset "${name}".`,
          'Choose one from content_list.',
        );
      return apply(edits.addAssets(preview, [{ kind: found, name }], { ...place, position }));
    }
    case 'duplicate': {
      const made = apply(edits.duplicate(preview, paths));
      apply(edits.set(preview, made[0]!, changesOf(edit)));
      return made;
    }
    case 'makePrefab':
      return apply(edits.createPrefab(preview, paths, edit.prefab));
    case 'set':
      apply(edits.set(preview, paths[0]!, changesOf(edit)));
      break;
    case 'reset':
      apply({
        name: edit.op,
        operations: [{ op: 'set', file: preview.path, id: paths[0]!, path: edit.field }],
      });
      break;
    case 'reparent':
      apply(edits.reparent(preview, paths, place));
      break;
    case 'remove':
    case 'unpack':
      apply(edits[edit.op](preview, paths));
      break;
    default:
      apply(edits[edit.op](preview, edits.overridesOf(preview, paths[0]!)));
  }
  return [];
}

function changesOf({
  components,
  name,
  active,
  group,
}: Extract<SceneEdit, { components: unknown }>): EntityChanges {
  const stray = Object.keys(components).find((key) => RESERVED_KEYS.includes(key));
  if (stray) fail('component-unknown', `"${stray}" is no component.`, 'Give it beside "components".');
  const keys = Object.entries({ name, active, group }).filter(([, value]) => value !== undefined);
  return { ...Object.fromEntries(keys), ...components } as EntityChanges;
}

/** Other files, such as package.json, and the settings' list of importers, could make the tools run a program. */
export function checkDataFile(file: string, path?: readonly (string | number)[]): void {
  const isCode = path !== undefined && (path.length === 0 || path[0] === 'importers');
  if (file === CONFIG_FILE ? isCode : !file.startsWith(`${CONTENT_FOLDER}/`))
    fail(
      'path-refused',
      `${JSON.stringify(file)} can't be reached like that from here.`,
      `Give a JSON file in ${CONTENT_FOLDER}/, or one of the settings in ${CONFIG_FILE} other than "importers".`,
    );
}
