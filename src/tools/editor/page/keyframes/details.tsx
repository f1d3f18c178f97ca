import type { VNode } from 'preact';
import type { KeyData } from '../../../../core/formats/index.ts';
import { ease } from '../../../../core/math/index.ts';
import { number, string, struct, type Json, type Schema } from '../../../../core/schema/index.ts';
import { keyframes } from '../../../authoring/index.ts';
import { EASINGS } from '../../../scene-files/index.ts';
import { SchemaForm } from '../inspector/index.ts';
import { Button, Field, Select } from '../widgets/index.ts';
import type { Animating, Subject } from './animating.ts';
import { trackName } from './lanes.tsx';

const TIME = number(0, { min: 0, unit: 's' });
const CURVE_POINTS = 48;

/** The selected keys' time, value and easing, or an event's name. */
export function Details({ animating, subject }: { animating: Animating; subject: Subject }): VNode {
  const { editor, spots } = animating;
  const { data, preview } = subject;
  if (spots.length === 0)
    return (
      <div class="keys-details scroll padded muted">
        {data.tracks.length === 0
          ? 'Add a track for each field that should move.'
          : 'Move the playhead, change a field, and press its track’s ◇. Select keys to edit them.'}
      </div>
    );
  const items = spots.map(({ lane, index }) => keyframes.itemsIn(data, lane)[index]!);
  const tracks = [...new Set(spots.map(({ lane }) => data.tracks[lane]))];
  const schemas = new Set(tracks.map((track) => track && keyframes.keySchemaOf(preview, track)));
  const [schema] = schemas.size === 1 ? schemas : [];
  const earliest = keyframes.firstTimeOf(items);
  const keys = spots.filter(({ lane }) => lane !== keyframes.EVENTS);
  const easings = new Set(items.flatMap((item) => ('name' in item ? [] : (item.easing ?? 'linear'))));
  const [easing = ''] = easings.size === 1 ? easings : [];

  function revise(
    name: string,
    which: readonly keyframes.Spot[],
    change: (at: number) => object,
    merge?: string,
  ): void {
    animating.change(name, { data: keyframes.withChanged(data, which, change), spots }, merge);
    if (animating.isPosed.peek()) animating.seek(animating.time.peek());
  }
  const row = (
    name: string,
    field: Schema,
    values: Json[],
    set: (values: Json[], merge?: string) => void,
  ): VNode => (
    <SchemaForm
      key={`${name} ${spots.map(({ lane }) => lane).join()}`}
      editor={editor}
      label="Key"
      schema={struct({ [name]: field })}
      values={values.map((value) => ({ [name]: value }))}
      onChange={({ wholes, merge }) =>
        set(
          wholes.map((whole) => (whole as Record<string, Json>)[name] ?? field.encode(field.initial)),
          merge,
        )
      }
    />
  );
  const heading = tracks.length > 1 ? `${tracks.length} tracks` : tracks[0] ? trackName(tracks[0]) : 'Event';
  return (
    <div class="keys-details scroll">
      <div class="row keys-heading">
        <strong class="grow ellipsis">
          {spots.length > 1 ? `${spots.length} selected · ${heading}` : heading}
        </strong>
        <Button
          icon="trash"
          label="Delete the selected keys"
          onClick={() => editor.run('keyframes.delete')}
        />
      </div>
      {row('time', TIME, [earliest], ([time], merge) =>
        animating.change('Move keys', keyframes.withMoved(data, spots, (time as number) - earliest), merge),
      )}
      {keys.length === 0 &&
        row(
          'name',
          string(),
          items.map((item) => (item as { name: string }).name),
          ([name]) => revise('Name an event', spots, () => ({ name })),
        )}
      {schema &&
        row(
          'value',
          schema,
          items.map((item) => (item as KeyData).value),
          (values, merge) => revise('Change a key', spots, (at) => ({ value: values[at] }), merge),
        )}
      {keys.length > 0 && (
        <Field label="Easing">
          <span class="row">
            <Select
              label="Easing"
              value={easing}
              options={[
                ...(easing ? [] : [{ value: '', label: 'Mixed' }]),
                'linear',
                ...EASINGS.filter((name) => name !== 'linear'),
              ]}
              onChange={(name) =>
                revise('Ease keys', keys, () => ({ easing: name === 'linear' ? undefined : name }))
              }
            />
            {easing && <Curve easing={easing} />}
          </span>
        </Field>
      )}
    </div>
  );
}

/** The way to the key from the one before. */
function Curve({ easing }: { easing: string }): VNode {
  const curve = easing === 'step' ? Math.floor : ease[easing as keyof typeof ease];
  const points = Array.from(
    { length: CURVE_POINTS + 1 },
    (_, at) => `${at},${20 - 16 * curve(at / CURVE_POINTS)}`,
  );
  return (
    <svg class="keys-curve" viewBox="-2 0 52 24" aria-hidden="true">
      <polyline points={points.join(' ')} />
    </svg>
  );
}
