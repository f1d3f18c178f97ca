import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Json } from '../../../../../core/schema/index.ts';
import { Button, classes, Icon, type MenuEntry } from '../../widgets/index.ts';
import { copyText, pastedText } from '../clipboard.ts';
import type { Field } from './field.ts';
import { refusalOf, tidied } from './values.ts';

/** Deeper rows start folded, so that a large tree costs only what is looked at. */
const OPEN_DEPTH = 4;

/** What the row around a field adds to it, such as an optional's checkbox or an item's buttons. */
export interface Trim {
  readonly before?: ComponentChildren;
  readonly after?: ComponentChildren;
  /** In place of the label. */
  readonly heading?: ComponentChildren;
  readonly menu?: readonly MenuEntry[];
}

export interface ControlProps extends Trim {
  readonly field: Field;
}

export interface RowProps extends Trim {
  /** Several share a row where a card joins them. */
  readonly field: Field | readonly Field[];
  readonly label?: string;
  readonly children?: ComponentChildren;
  /** The rows that fold out beneath it. */
  readonly nested?: (() => ComponentChildren) | undefined;
  readonly folded?: boolean;
}

export function Row(props: RowProps): VNode {
  const fields = [props.field].flat();
  const field = fields[0]!;
  const { label = field.label, nested } = props;
  const name = props.label ?? field.name;
  const [isOpen, setOpen] = useState(!props.folded && field.at.length <= OPEN_DEPTH);
  const isOverridden = fields.some((one) => one.isOverridden);
  const showMenu = (at: MouseEvent | Element): void => {
    const meant = fields.length > 1 ? fields[partUnder(at)] : field;
    const own = meant ? menuOf(meant) : fields.map((one) => ({ title: one.label, items: menuOf(one) }));
    field.form.editor.showMenu(at, [...(props.menu ?? []), '-', ...own]);
  };
  const about = fields.length === 1 ? field.about : undefined;
  const help = [fields.map((one) => one.at.at(-1)).join(', '), about, isOverridden && 'Overridden.'];
  return (
    <>
      <div class={classes('form-row', isOverridden && 'overridden')} onContextMenu={showMenu}>
        <div class="form-label">
          {nested && (
            <button
              type="button"
              class="form-fold"
              aria-label={`${name} parts`}
              aria-expanded={isOpen}
              onClick={() => setOpen(!isOpen)}
            >
              <Icon name={isOpen ? 'down' : 'right'} size={12} />
            </button>
          )}
          {props.heading ?? (
            <span
              class={classes('form-title', about && 'helped')}
              title={help.filter(Boolean).join('\n')}
              onClick={nested && (() => setOpen(!isOpen))}
            >
              {label}
            </span>
          )}
        </div>
        <div class="form-value">
          {props.before}
          {props.children}
          {props.after}
        </div>
        <Button
          class="form-more"
          icon="more"
          label={`${name} menu${isOverridden ? ', overridden' : ''}`}
          tabIndex={-1}
          onClick={(event) => showMenu(event.currentTarget)}
        />
        {about && <p class="form-about">{about}</p>}
      </div>
      {nested && isOpen && (
        <div class="form-nest" role="group" aria-label={name}>
          {nested()}
        </div>
      )}
    </>
  );
}

/** For a control that has no room of its own for the reason. */
export function tell(field: Field, refusal: string | undefined): void {
  if (refusal) field.form.editor.notify(`${field.name}: ${refusal}`, 'error');
}

/** Which of a row's entries was clicked, or −1. */
function partUnder(at: MouseEvent | Element): number {
  if (!('target' in at)) return -1;
  const entries = [...(at.currentTarget as Element).querySelectorAll('.form-entry')];
  return entries.findIndex((entry) => entry.contains(at.target as Node));
}

function menuOf(field: Field): MenuEntry[] {
  const { schema, isReadOnly } = field;
  async function paste(): Promise<void> {
    const text = await pastedText();
    let value: Json = null;
    const isJson = !refusalOf(() => (value = JSON.parse(text) as Json));
    tell(field, field.set(isJson ? value : text));
  }
  return [
    ...(field.form.actionsAt?.(field.at, schema) ?? []),
    '-',
    {
      title: 'Copy value',
      icon: 'copy',
      disabled: field.isMixed,
      run: () => copyText(JSON.stringify(tidied(schema, field.value))),
    },
    { title: 'Paste value', icon: 'paste', disabled: isReadOnly, run: paste },
    {
      title: 'Reset to default',
      icon: 'revert',
      disabled: isReadOnly,
      run: () => tell(field, field.reset()),
    },
  ];
}
