import { signal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import type { Kind } from '../../../../core/ecs/index.ts';
import { formatPath, StructSchema, type Path, type Schema } from '../../../../core/schema/index.ts';
import { valueAt, type EntityProblem } from '../../../authoring/index.ts';
import { Button, classes, Guard, Icon, type IconName, type MenuEntry } from '../widgets/index.ts';
import { cardProps } from './card-props.tsx';
import { copyText, pastedText } from './clipboard.ts';
import {
  clearValue,
  componentText,
  pasteComponent,
  removeComponent,
  setComponent,
  setField,
} from './component-edits.ts';
import type { FieldAction } from './form/api.ts';
import { Field } from './form/field.ts';
import { isObject, type JsonObject } from './form/values.ts';
import { Members } from './form/variants.tsx';
import type { Subject } from './subject.ts';

/** By component, so that a card stays folded from one entity to the next. */
const folded = signal<ReadonlySet<string>>(new Set());

const MOST_PROBLEMS = 5;

const ICONS: readonly (readonly [RegExp, IconName])[] = [
  [/^Transform/, 'move'],
  [/^Camera/, 'camera'],
  [/Light$/, 'light'],
  [/^(Collider|Body|RigidBody)/, 'collider'],
  [/^Sprite/, 'image'],
  [/^Shape$/, 'rectangle'],
  [/^Mesh$/, 'model'],
  [/^Material$/, 'material'],
  [/^Sound/, 'sound'],
  [/^Text$/, 'text'],
  [/^Emitter$/, 'particles'],
  [/^Tile/, 'tiles'],
];

export function iconOf(component: string): IconName {
  return ICONS.find(([pattern]) => pattern.test(component))?.[1] ?? 'component';
}

interface FrameProps {
  readonly subject: Subject;
  readonly name: string;
  readonly icon: IconName;
  readonly note?: string | undefined;
  readonly class?: string;
  readonly menu: () => readonly MenuEntry[];
  readonly children?: ComponentChildren;
}

export function CardFrame({ subject, name, icon, note, menu, children, class: more }: FrameProps): VNode {
  const isOpen = !folded.value.has(name);
  const showMenu = (at: MouseEvent | Element): void =>
    subject.editor.showMenu(at, [...subject.overrideActions([name]), '-', ...menu()]);
  const toggle = (): void => {
    const next = new Set(folded.value);
    folded.value = next.delete(name) ? next : next.add(name);
  };
  return (
    <section
      class={classes('inspector-card', more, subject.isOverridden([name]) && 'overridden')}
      role="group"
      aria-label={name}
    >
      <div class="inspector-card-head" onContextMenu={showMenu}>
        <button
          type="button"
          aria-expanded={children ? isOpen : undefined}
          onClick={children ? toggle : undefined}
        >
          <span class="twisty">{children && <Icon name={isOpen ? 'down' : 'right'} size={12} />}</span>
          <Icon name={icon} size={14} />
          <strong class="ellipsis">{name}</strong>
          {note && <span class="inspector-note">{note}</span>}
        </button>
        <Button icon="more" label={`${name} menu`} onClick={(event) => showMenu(event.currentTarget)} />
      </div>
      {children && isOpen && <div class="form">{children}</div>}
    </section>
  );
}

interface ComponentCardProps {
  readonly subject: Subject;
  readonly kind: Kind;
  readonly values: readonly JsonObject[];
}

export function ComponentCard({ subject, kind, values: loaded }: ComponentCardProps): VNode {
  const { editor, paths, preview } = subject;
  const { name, schema } = kind;
  const problems = paths.map((path) => preview?.problems(path).filter(({ at }) => at[0] === name) ?? []);
  // The world has a default where the file has a mistake, and it is the mistake that needs mending.
  const values = loaded.map((own, index) => {
    const faulty = schema.names.filter((key) => problems[index]!.some(({ at }) => at[1] === key));
    const written = faulty.map((key) => [key, valueAt(preview!.authoredOf(paths[index]!), [name, key])]);
    return { ...own, ...Object.fromEntries(written) } as JsonObject;
  });
  const isFaulty = problems.some((own) => own.length > 0);
  const field = new Field({
    editor,
    schema,
    values,
    label: name,
    onChange: preview && ((change) => subject.commit((shown) => setField(shown, paths, kind, change))),
    isOverridden: (at) => subject.isOverridden([name, ...at]),
    actionsAt: (at, part) => [
      ...subject.overrideActions([name, ...at]),
      ...plotActions(subject, name, at, part),
    ],
  });
  async function paste(): Promise<void> {
    const text = await pastedText();
    subject.attempt((shown) => pasteComponent(shown, paths, text, [kind]));
  }
  const menu = (): MenuEntry[] => [
    {
      title: 'Copy component',
      icon: 'copy',
      disabled: field.isMixed,
      run: () => copyText(componentText(name, values[0]!, kind)),
    },
    { title: 'Paste values', icon: 'paste', disabled: !preview, run: paste },
    {
      title: 'Reset',
      icon: 'revert',
      disabled: !preview,
      run: () => subject.attempt((shown) => setComponent(shown, paths, kind, {}, 'Reset')),
    },
    '-',
    removal(subject, name),
  ];
  const View = isFaulty ? undefined : editor.cards.value.find(({ component }) => component === name)?.view;
  const isAdded = paths.some((path) => preview?.inheritedOf(path) && !preview.inheritedOf(path)![name]);
  return (
    <CardFrame
      // A component's own card may keep anything about the entities that it shows.
      key={View && `${editor.document.value} ${paths.join(' ')}`}
      subject={subject}
      name={name}
      icon={isFaulty ? 'warning' : iconOf(name)}
      class={isFaulty ? 'faulty' : undefined}
      note={isAdded ? 'added' : kind.role === 'tag' ? 'tag' : undefined}
      menu={menu}
    >
      {(View || isFaulty || schema.names.length > 0) && (
        <Guard key={View} name={`The ${name} card`} onError={editor.report}>
          {problems
            .flat()
            .slice(0, MOST_PROBLEMS)
            .map((problem) => (
              <Mistake subject={subject} mistake={problem} />
            ))}
          {View ? <View {...cardProps(subject, field)} /> : <Members field={field} />}
        </Guard>
      )}
    </CardFrame>
  );
}

/** What would stop the game from loading the file. */
export function Mistake({ subject, mistake }: { subject: Subject; mistake: EntityProblem }): VNode {
  const { entity, at, problem, remedy } = mistake;
  const written = valueAt(subject.preview!.authoredOf(entity), at.slice(0, 1));
  // A stray field is placed at its component.
  const key = Object.keys(isObject(written) ? written : {}).find((one) =>
    at.length > 1 ? one === at[1] : problem.includes(JSON.stringify(one)),
  );
  return (
    <div class="inspector-remark row warning">
      <span class="grow">
        {at.length > 0 && `${formatPath('', at).slice(1)}: `}
        {problem} {remedy}
      </span>
      {key !== undefined && (
        <Button
          icon="trash"
          label={`Clear ${key}`}
          onClick={() => subject.attempt((preview) => clearValue(preview, entity, [at[0]!, key]))}
        />
      )}
    </div>
  );
}

export function removal(subject: Subject, name: string): MenuEntry {
  return {
    title: 'Remove component',
    icon: 'trash',
    disabled: !subject.preview,
    run: () => subject.attempt((preview) => removeComponent(preview, subject.paths, name)),
  };
}

function plotActions(
  { editor, paths, preview }: Subject,
  component: string,
  at: Path,
  schema: Schema,
): FieldAction[] {
  if (preview) return [];
  const plot = (title: string, path: Path): FieldAction => ({
    title,
    icon: 'chart',
    run: () => editor.play.plot({ entity: paths.at(-1)!, component, field: path }),
  });
  const axes = schema instanceof StructSchema && schema.kind !== 'struct' ? schema.names : undefined;
  return axes?.map((axis) => plot(`Plot ${axis.toUpperCase()}`, [...at, axis])) ?? [plot('Plot', at)];
}
