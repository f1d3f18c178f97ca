import { z } from 'zod';
import { fail, TickwrightError } from '../../../core/errors/index.ts';
import { canonicalText, prefabPath, valueAt, type Workspace } from '../../authoring/index.ts';
import { CONTENT_FOLDER, STATE_FOLDER } from '../../cook/index.ts';
import { Draft } from '../draft.ts';
import { ENTITY_QUERY, queryEntities } from '../entities.ts';
import { abridged, PAGING, partOf } from '../paging.ts';
import { checkDataFile, perform, SCENE_EDIT } from '../scene-edits.ts';
import type { Session } from '../session.ts';
import { FIELD_PATH, SCENE, tool, type Tool } from '../tool.ts';
import { standingOf } from './keep.ts';

const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_ -]*(?:\/[\p{L}\p{N}_][\p{L}\p{N}_ -]*)*$/u;

const queryScene = tool({
  name: 'scene_query',
  description:
    'Reads a scene or prefab as it is authored, with unsaved edits, in the order of its tree. Instances are expanded: an entity inside one has a path such as "door1/hinge". Fields with their default values are left out.',
  input: { scene: SCENE, ...ENTITY_QUERY },
  async run({ scene, ...query }, session) {
    const file = await session.sceneFile(scene);
    return session.documents.use(async (workspace) => {
      const draft = await draftOf(session, workspace, [file]);
      draft.turnTo(file);
      const { preview } = draft;
      const path = query.entity === undefined ? undefined : draft.pathOf(query.entity);
      const undefinedHere = path === undefined ? {} : preview.undefinedComponentsOf(path);
      return {
        file,
        ...queryEntities(preview, { ...query, entity: path }),
        notInTheCode: Object.keys(undefinedHere).length > 0 ? abridged(undefinedHere, 1000) : undefined,
        problems: problemsIn(draft, path),
      };
    });
  },
});

const queryJson = tool({
  name: 'json_query',
  description:
    "Reads tuning, a material, a map or tickwright.json, with unsaved edits. scene_edit's setJson changes them.",
  input: {
    file: z.string().describe('As content_list gives it.'),
    path: FIELD_PATH.default([]).describe('A part of it. A list comes by the page.'),
    ...PAGING,
  },
  run({ file, path, ...page }, { documents }) {
    checkDataFile(file);
    return documents.use(async (workspace) => {
      await workspace.open(file);
      const value = valueAt(workspace.data(file).value, path);
      if (value === undefined)
        fail(
          'field-unknown',
          `${file} has no ${path.join('.')}.`,
          'Give a shorter "path" to see what it has.',
        );
      return partOf(value, page);
    });
  },
});

const editScene = tool({
  name: 'scene_edit',
  description:
    'Changes a scene or prefab, or makes one. The edits happen in order, and each sees those before it. They all happen or none does, and undo takes them back as one step. ' +
    'Values are checked against schema_describe. An asset is given by its name, and an entity in a field by the id of one that exists by then. ' +
    'Nothing reaches the disk until save, except that a new file is written at once. Gives the ids of new entities, in order.',
  input: {
    scene: SCENE,
    create: z
      .enum(['scene', 'prefab'])
      .optional()
      .describe(
        'First makes a new one, named by "scene". A new prefab has one entity, its root, whose id is "root".',
      ),
    name: z
      .string()
      .min(1)
      .max(100)
      .default('Edit through MCP')
      .describe('What the step is called in the history, such as "Add coins".'),
    edits: z.array(SCENE_EDIT).max(2000).default([]),
  },
  writes: true,
  async run({ scene, create, name, edits }, session) {
    const { paths } = await session.cooked();
    const needsScene = scene !== undefined || edits.some(({ op }) => op !== 'setJson');
    const existing = !create && needsScene ? await session.sceneFile(scene) : undefined;
    const wanted = edits.flatMap((edit) => {
      if (edit.op === 'applyOverrides')
        return [...paths].filter(([asset, path]) => path === prefabPath(asset)).map(([, path]) => path);
      if (edit.op !== 'setJson') return [];
      checkDataFile(edit.file, edit.path);
      return edit.file;
    });

    return session.documents
      .use(async (workspace) => {
        const draft = await draftOf(session, workspace, [...(existing ? [existing] : []), ...wanted]);
        // Until the workspace has taken it all, the two differ.
        session.draft = undefined;
        const file = create ? createFile(draft, create, scene ?? '', paths) : existing;
        if (file) draft.turnTo(file);
        const added = edits.flatMap((edit, at) => {
          try {
            return perform(draft, edit);
          } catch (thrown) {
            if (!(thrown instanceof TickwrightError)) throw thrown;
            return fail(
              thrown.code,
              `Nothing was changed. edits[${at}] (${edit.op}): ${thrown.problem}`,
              thrown.remedy,
            );
          }
        });
        const operations = draft.takeOperations();
        // The draft has checked the values, as far as each edit asked.
        if (operations.length > 0) workspace.apply({ name, operations, checkValues: false });
        session.lastScene = file ?? session.lastScene;
        draft.revision = session.revisionOf(workspace);
        session.draft = draft;
        return {
          file,
          step: operations.length > 0 ? name : null,
          added: added.length > 0 ? abridged(added, 3000) : undefined,
          problems: file && problemsIn(draft),
        };
      })
      .then(async (answer) => ({ ...answer, ...(await session.documents.use(standingOf)) }));
  },
});

/** A draft that equals the workspace, with these files open. The last is kept, since a large scene's preview is costly. */
async function draftOf(session: Session, workspace: Workspace, files: readonly string[]): Promise<Draft> {
  const project = await session.project();
  for (const file of files) await workspace.open(file);
  const revision = session.revisionOf(workspace);
  const { draft } = session;
  const isGood =
    draft?.project === project &&
    draft.revision === revision &&
    files.every((file) => draft.workspace.get(file));
  return (session.draft = isGood ? draft : new Draft(workspace, project, revision));
}

function createFile(
  draft: Draft,
  kind: 'scene' | 'prefab',
  name: string,
  taken: ReadonlyMap<string, string>,
): string {
  if (!NAME.test(name) || name.length > 200)
    fail(
      'name-invalid',
      `A ${kind} can't be named "${name}".`,
      'Give "scene" a name such as "levels/cave", with no extension.',
    );
  const [, holder] =
    [...taken].find(([asset]) => asset.toLowerCase() === name.normalize('NFC').toLowerCase()) ?? [];
  if (holder)
    fail(
      'name-taken',
      `${holder} has the name "${name}" already.`,
      'Choose another, or leave out "create" to edit it.',
    );
  const file = `${CONTENT_FOLDER}/${name}.${kind}.json`;
  const $schema = `${'../'.repeat(name.split('/').length)}${STATE_FOLDER}/schemas/${kind}.schema.json`;
  const entities = kind === 'prefab' ? [{ id: 'root' }] : [];
  draft.apply({
    name,
    operations: [{ op: 'createFile', file, text: canonicalText(kind, { $schema, entities }) }],
  });
  return file;
}

/** The first few things that would stop the game from loading the document. */
function problemsIn({ preview }: Draft, path?: string): unknown {
  const problems = preview
    .problems(path)
    .map(({ entity, at, problem, remedy }) => `${[entity, ...at].join('.')}: ${problem} ${remedy}`);
  return problems.length > 0 ? abridged(problems, 1000) : undefined;
}

export const EDITING: readonly Tool[] = [queryScene, queryJson, editScene];
