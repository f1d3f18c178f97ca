import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { tuningKindName } from '../../../../core/formats/index.ts';
import type { Editor, PanelProps } from '../api.ts';
import { AssetDetails } from '../assets/details.tsx';
import { Button, classes, Empty, Icon } from '../widgets/index.ts';
import { Entities } from './entities.tsx';
import { JsonFileForm } from './json-file.tsx';
import { Subject } from './subject.ts';

/** Each render reads all that are selected, which would make a drag of more than these slow. */
const MANY = 500;

/** Whether the schemas' sentences are shown under their rows, and not only as tooltips. */
export const showsHelp = signal(false);

export function InspectorPanel({ editor, visible }: PanelProps): VNode {
  return (
    <div class={classes('inspector column', showsHelp.value && 'form-help')}>
      {visible.value && <Shown editor={editor} />}
    </div>
  );
}

function Shown({ editor }: { editor: Editor }): VNode {
  const [allowed, allow] = useState<readonly string[]>();
  const asset = editor.selectedAsset.value;
  if (asset?.kind === 'tuning') return <Tuning editor={editor} name={asset.name} />;
  if (asset) return <AssetDetails editor={editor} />;
  const source = editor.source.value;
  const selection = editor.selection.value;
  if (selection.length > MANY && allowed !== selection) {
    return (
      <Empty icon="list" title={`${selection.length.toLocaleString('en')} entities are selected`}>
        <Button onClick={() => allow(selection)}>Inspect them all</Button>
      </Empty>
    );
  }
  // A change to a component that the code doesn't define reaches no world.
  void [editor.sourceRevision.value, editor.revision.value];
  const paths = selection.filter((path) => source?.describe(path));
  if (!source || paths.length === 0)
    return <Nothing editor={editor} isGone={selection.length > 0 && !!source} />;
  const subject = new Subject(editor, source, paths);
  return (
    <>
      {!subject.preview && (
        <div class="inspector-live row">
          <Icon name="play" size={12} />
          <span>Running, so read-only. Right-click to plot.</span>
        </div>
      )}
      <Cards subject={subject} />
    </>
  );
}

/**
 * The next selection takes over the rows, which halves the time to show it. Rows that the user has touched are made
 * anew, since they may hold typing, a refusal or a drag that belongs to the entities before.
 */
function Cards({ subject }: { subject: Subject }): VNode {
  const rows = useRef({ key: 0, shown: '', isTouched: false }).current;
  const shown = `${subject.editor.document.value} ${subject.paths.join(' ')}`;
  if (shown !== rows.shown && rows.isTouched) {
    rows.key++;
    rows.isTouched = false;
  }
  rows.shown = shown;
  const touch = (): void => void (rows.isTouched = true);
  return (
    <div
      class="scroll"
      onFocusCapture={touch}
      onInputCapture={touch}
      onPointerDownCapture={touch}
      onClickCapture={touch}
      onDropCapture={touch}
    >
      <Entities key={rows.key} subject={subject} />
    </div>
  );
}

function Nothing({ editor, isGone }: { editor: Editor; isGone: boolean }): VNode {
  const assets = Object.entries(editor.project.value?.manifest.assets ?? {});
  const tunings = assets.filter(([, { kind }]) => kind === 'tuning').map(([name]) => name);
  if (isGone) return <Empty icon="entity" title="It isn't in the game at this tick" />;
  return (
    <Empty icon="select" title="Nothing is selected">
      <p>Pick an entity in the viewport or the hierarchy{tunings.length > 0 && ', or tune the game'}.</p>
      {tunings.map((name) => (
        <Button
          key={name}
          icon="settings"
          onClick={() => (editor.selectedAsset.value = { name, kind: 'tuning' })}
        >
          {name}
        </Button>
      ))}
    </Empty>
  );
}

function Tuning({ editor, name }: { editor: Editor; name: string }): VNode {
  const kind = editor.project.value?.rules.findKind(tuningKindName(name));
  return (
    <>
      <div class="toolbar inspector-title">
        <Icon name="settings" size={14} />
        <strong class="grow ellipsis">{name}</strong>
        <Button
          icon="close"
          label={`Close ${name}`}
          onClick={() => (editor.selectedAsset.value = undefined)}
        />
      </div>
      {kind ? (
        <div class="scroll inspector-file form-help">
          <JsonFileForm
            editor={editor}
            path={`content/${name}.tuning.json`}
            schema={kind.schema}
            at={['values']}
          />
        </div>
      ) : (
        <Empty icon="warning" title="The rules don't declare this file">
          Give its fields with tuning() in the rules. Its values are kept meanwhile.
        </Empty>
      )}
    </>
  );
}
