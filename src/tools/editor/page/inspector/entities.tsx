import type { VNode } from 'preact';
import { RESERVED_KEYS } from '../../../../core/formats/index.ts';
import type { Preview } from '../../../authoring/index.ts';
import { Button } from '../widgets/index.ts';
import { copyText, pastedText } from './clipboard.ts';
import { CardFrame, ComponentCard, iconOf, Mistake, removal } from './component-card.tsx';
import { addComponent, authoredOf, componentText, pasteComponent } from './component-edits.ts';
import { titleOf } from './form/field.ts';
import { isObject } from './form/values.ts';
import { Heading } from './heading.tsx';
import { openPicker } from './picker.tsx';
import type { Subject } from './subject.ts';

/** The selected entities, with a card for each component that all of them have. */
export function Entities({ subject }: { subject: Subject }): VNode {
  const { source, paths, preview } = subject;
  const all = paths.map((path) => source.componentsOf(path));
  const names = new Set(all.flatMap((components) => Object.keys(components)));
  const rank = (name: string): number =>
    /^Transform\d$/.test(name) ? -1 : name === 'Mesh' ? 0 : subject.kindNamed(name)!.role === 'tag' ? 2 : 1;
  const shared = [...names]
    .filter((name) => all.every((components) => name in components))
    .sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
  const unshared = [...names].filter((name) => !shared.includes(name)).sort();

  function pickComponent(anchor: Element): void {
    const options = subject.kinds
      .filter(({ name }) => !shared.includes(name))
      .map((kind) => ({
        value: kind,
        title: kind.name,
        icon: iconOf(kind.name),
        hint: kind.role === 'tag' ? 'tag' : undefined,
      }));
    openPicker(anchor, {
      label: 'Add component',
      options,
      onPick: (kind) => subject.attempt((shown) => addComponent(shown, paths, kind)),
    });
  }

  async function paste(): Promise<void> {
    const text = await pastedText();
    subject.attempt((shown) => pasteComponent(shown, paths, text, subject.kinds));
  }

  return (
    <>
      <Heading subject={subject} />
      {paths.length === 1 &&
        preview
          ?.problems(paths[0])
          .filter(({ at }) => at.length === 0 || RESERVED_KEYS.includes(at[0] as string))
          .map((mistake) => <Mistake subject={subject} mistake={mistake} />)}
      {shared.map((name) => (
        <ComponentCard
          key={name}
          subject={subject}
          kind={subject.kindNamed(name)!}
          values={all.map((components) => components[name]!)}
        />
      ))}
      {preview && paths.length === 1 && <Absent subject={subject} preview={preview} present={names} />}
      {unshared.length > 0 && (
        <p class="inspector-remark muted">Only some of them have {unshared.join(', ')}.</p>
      )}
      {preview && (
        <div class="inspector-add row">
          <Button icon="add" aria-haspopup="dialog" onClick={(event) => pickComponent(event.currentTarget)}>
            Add component
          </Button>
          <Button icon="paste" label="Paste component" variant="plain" onClick={paste} />
        </div>
      )}
    </>
  );
}

/** What the file names and the world lacks: components that are removed, refused, or not defined by the code. */
function Absent(props: { subject: Subject; preview: Preview; present: ReadonlySet<string> }): VNode {
  const { subject, preview, present } = props;
  const path = subject.paths[0]!;
  const undefinedOnes = preview.undefinedComponentsOf(path);
  const absent = Object.entries(authoredOf(preview, path)).filter(
    ([name]) => !present.has(name) && !RESERVED_KEYS.includes(name),
  );
  const cards = absent.map(([name, values]) => {
    const frame = { subject, name };
    if (values === null)
      return (
        <CardFrame key={name} {...frame} icon={iconOf(name)} class="removed" note="removed" menu={() => []} />
      );
    if (!Object.hasOwn(undefinedOnes, name))
      return <ComponentCard key={name} subject={subject} kind={subject.kindNamed(name)!} values={[{}]} />;
    const copy = { title: 'Copy component', run: () => copyText(componentText(name, values, undefined)) };
    return (
      <CardFrame
        key={name}
        {...frame}
        icon="warning"
        class="faulty"
        note="not defined"
        menu={() => [{ ...copy, icon: 'copy' }, '-', removal(subject, name)]}
      >
        <p class="inspector-remark muted">
          The game's code doesn't define this component now. Its values are kept.
        </p>
        {Object.entries(isObject(values) ? values : { value: values }).map(([field, value]) => (
          <div key={field} class="form-row">
            <span class="form-label ellipsis">{titleOf(field)}</span>
            <code class="ellipsis" title={JSON.stringify(value)}>
              {JSON.stringify(value)}
            </code>
          </div>
        ))}
      </CardFrame>
    );
  });
  return <>{cards}</>;
}
