import type { VNode } from 'preact';
import { edits, prefabPath, type Batch, type EntityInfo, type Preview } from '../../../authoring/index.ts';
import { Button, classes, Icon } from '../widgets/index.ts';
import { setGroup } from './component-edits.ts';
import { Entry } from './form/entry.tsx';
import { Checkbox } from './form/scalars.tsx';
import { refusalOf } from './form/values.ts';
import type { Subject } from './subject.ts';

/** What an entity has besides its components. */
export function Heading({ subject }: { subject: Subject }): VNode {
  const { editor, source, paths, preview } = subject;
  const infos = paths.map((path) => source.describe(path)!);
  const shared = (key: 'name' | 'group'): string | undefined =>
    infos.every((info) => info[key] === infos[0]![key]) ? infos[0]![key] : undefined;
  const entering = (make: (shown: Preview, text: string) => Batch) => (text: string) =>
    refusalOf(() => subject.commit((shown) => make(shown, text.trim())));
  const rename = (shown: Preview, name: string): Batch => {
    const each = paths.map((path) => edits.rename(shown, path, name));
    const operations = each.flatMap((batch) => batch.operations);
    return each.length === 1 ? each[0]! : { name: `Rename ${each.length} entities`, operations };
  };

  const overrides = (): ReturnType<Subject['overrideActions']> =>
    (['name', 'active'] as const).flatMap((key) =>
      subject
        .overrideActions([key])
        .map((action) => ({ ...action, title: action.title.replace(' ', ` ${key} `) })),
    );
  const isOverridden = subject.isOverridden(['name']) || subject.isOverridden(['active']);
  return (
    <div class="inspector-heading form">
      <div
        class={classes('form-value inspector-name', isOverridden && 'overridden')}
        onContextMenu={isOverridden ? (event) => editor.showMenu(event, overrides()) : undefined}
      >
        <Checkbox
          name="Active"
          states={infos.map(({ active }) => active)}
          onChange={preview && ((on) => subject.attempt((shown) => edits.setActive(shown, paths, on)))}
        />
        <Entry
          name="Name"
          text={shared('name')}
          placeholder={paths.length === 1 ? infos[0]!.label : 'No name'}
          onCommit={preview && entering(rename)}
        />
      </div>
      <div class="form-row">
        <span class="form-label">{paths.length === 1 ? 'Id' : 'Selected'}</span>
        <code class="muted ellipsis">{paths.length === 1 ? paths[0] : `${paths.length} entities`}</code>
      </div>
      {preview && !preview.isPrefab && (
        <div class="form-row">
          <span class="form-label" title="An entity in a spawn group waits until the rules call spawnGroup.">
            Spawn group
          </span>
          <div class="form-value">
            <Entry
              name="Spawn group"
              text={shared('group')}
              placeholder="None"
              onCommit={
                infos.some(({ inner }) => inner)
                  ? undefined
                  : entering((shown, group) => setGroup(shown, paths, group))
              }
            />
          </div>
        </div>
      )}
      {preview && paths.length === 1 && <Instance subject={subject} preview={preview} info={infos[0]!} />}
    </div>
  );
}

function Instance({
  subject,
  preview,
  info,
}: {
  subject: Subject;
  preview: Preview;
  info: EntityInfo;
}): VNode | null {
  const { editor } = subject;
  const root = info.path.split('/')[0]!;
  const prefab = preview.describe(root)?.prefab;
  if (prefab === undefined) return null;
  const isModel = editor.project.value?.manifest.assets[prefab]?.kind === 'model';
  const overrides = edits.overridesOf(preview, info.path);
  const count = `${overrides.length || 'No'} ${overrides.length === 1 ? 'override' : 'overrides'}`;
  return (
    <div class="inspector-instance" role="group" aria-label="Prefab">
      <div class="row">
        <Icon name={isModel ? 'model' : 'prefab'} size={14} />
        <span class="grow ellipsis" title={prefab}>
          {info.inner && <span class="muted">Part of </span>}
          {prefab}
        </span>
        {!isModel && (
          <Button onClick={() => editor.open(prefabPath(prefab)).catch(editor.report)}>Open</Button>
        )}
      </div>
      <div class="row">
        <span class="grow muted">{count}</span>
        {!isModel && (
          <Button
            disabled={overrides.length === 0}
            title="Writes them to the prefab, and so to all its instances"
            onClick={() => subject.apply(overrides)}
          >
            Apply all
          </Button>
        )}
        <Button disabled={overrides.length === 0} onClick={() => subject.revert(overrides)}>
          Revert all
        </Button>
      </div>
    </div>
  );
}
