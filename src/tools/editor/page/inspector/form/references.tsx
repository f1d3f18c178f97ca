import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AssetSchema } from '../../../../../core/assets/index.ts';
import { isCellName } from '../../../../../core/formats/index.ts';
import type { EntitySource } from '../../../../authoring/index.ts';
import type { DragPayload } from '../../api.ts';
import { Button, classes, Icon, type IconName } from '../../widgets/index.ts';
import { openPicker, type Option } from '../picker.tsx';
import { MIXED, Problem } from './entry.tsx';
import type { Field } from './field.ts';

const NONE: Option<null> = { value: null, title: 'None', icon: 'close' };
const ASSET_ICONS: Readonly<Record<string, IconName>> = {
  image: 'image',
  model: 'model',
  prefab: 'prefab',
  scene: 'scene',
  map: 'tiles',
  material: 'material',
  sound: 'sound',
  font: 'text',
  emitter: 'particles',
  environment: 'sun',
};

interface ReferenceProps {
  readonly field: Field;
  readonly icon: IconName;
  /** What to call the value, or undefined if it leads nowhere. */
  readonly title: string | undefined;
  /** Such as "image". */
  readonly what: string;
  options(): readonly Option<string>[];
  /** The value that dropping this would give. */
  dropped(payload: DragPayload): string | undefined;
  follow?(): void;
}

function Reference({ field, icon, title, what, options, dropped, follow }: ReferenceProps): VNode {
  const [refusal, setRefusal] = useState<string>();
  const { value, isMixed, isReadOnly } = field;
  const payload = field.form.editor.dragged.value;
  const offered = payload && !isReadOnly ? dropped(payload) : undefined;
  const isSet = value !== null && !isMixed;
  const isMissing = isSet && title === undefined;
  const set = (next: string | null): void => setRefusal(field.set(next));
  const text = isMixed ? MIXED : isSet ? (title ?? String(value)) : 'None';
  return (
    <>
      <span
        class={classes(
          'form-entry reference',
          offered && 'droppable',
          isMissing && 'invalid',
          isReadOnly && 'fixed',
        )}
      >
        <button
          type="button"
          class={isSet ? undefined : 'muted'}
          aria-label={`${field.name}: ${text}`}
          aria-haspopup="dialog"
          title={isSet ? text : `Choose or drop the ${what}`}
          disabled={isReadOnly}
          onClick={({ currentTarget }) =>
            openPicker<string | null>(currentTarget, {
              label: field.name,
              options: [NONE, ...options()],
              current: value as string | null,
              onPick: set,
            })
          }
          onKeyDown={(event) => {
            if (event.key !== 'Delete' && event.key !== 'Backspace') return;
            event.preventDefault();
            set(null);
          }}
          onDragOver={(event) => offered && event.preventDefault()}
          onDrop={(event) => {
            if (!offered) return;
            event.preventDefault();
            set(offered);
          }}
        >
          <Icon name={icon} size={14} />
          <span class="grow ellipsis">{text}</span>
          {!isReadOnly && <Icon name="down" size={12} />}
        </button>
      </span>
      {isSet && !isMissing && follow && <Button icon="focus" label={`Select ${title}`} onClick={follow} />}
      <Problem text={refusal ?? (isMissing ? `There is no such ${what}.` : undefined)} />
    </>
  );
}

export function AssetInput({ field }: { field: Field }): VNode {
  const { assetKind } = field.schema as AssetSchema;
  const assets = field.form.editor.project.value?.manifest.assets ?? {};
  const icon = ASSET_ICONS[assetKind] ?? 'file';
  const name = String(field.value);
  return (
    <Reference
      field={field}
      icon={icon}
      what={assetKind}
      title={assets[name]?.kind === assetKind ? name : undefined}
      options={() =>
        Object.keys(assets)
          .filter((one) => assets[one]!.kind === assetKind && !isCellName(one))
          .sort(new Intl.Collator(undefined, { numeric: true }).compare)
          .map((one) => ({ value: one, title: one, icon }))
      }
      dropped={(payload) =>
        payload.kind === 'assets' ? payload.assets.find(({ kind }) => kind === assetKind)?.name : undefined
      }
    />
  );
}

export function EntityInput({ field }: { field: Field }): VNode {
  const { editor } = field.form;
  const source = editor.source.value;
  const path = String(field.value);
  return (
    <Reference
      field={field}
      icon="entity"
      what="entity"
      title={field.value === null ? undefined : source?.describe(path)?.label}
      options={() => (source ? entityOptions(source) : [])}
      dropped={(payload) => (payload.kind === 'entities' ? payload.paths[0] : undefined)}
      follow={() => editor.select([path])}
    />
  );
}

/** In the hierarchy's order, each with its parent's name, since names needn't be unique. */
function entityOptions(source: EntitySource): Option<string>[] {
  const options: Option<string>[] = [];
  const waiting: [string, string | undefined][] = [];
  const visit = (path: string | null, label?: string): void => {
    for (const child of source.childrenOf(path).toReversed()) waiting.push([child, label]);
  };
  visit(null);
  for (let next; (next = waiting.pop());) {
    const [path, hint] = next;
    const label = source.labelOf(path);
    options.push({
      value: path,
      title: label,
      hint,
      // Describing an entity costs far more than naming it, and only the rows in sight need this.
      get icon() {
        return source.describe(path)?.prefab ? 'prefab' : 'entity';
      },
    });
    visit(path, label);
  }
  return options;
}
