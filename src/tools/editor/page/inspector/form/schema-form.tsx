import type { VNode } from 'preact';
import { Control } from './control.tsx';
import { Field, type Form } from './field.ts';
import { Members } from './variants.tsx';

/** Rows that show and edit values of any schema. Give it a new `key` when it turns to other things. */
export function SchemaForm(form: Form): VNode {
  const field = new Field(form);
  return (
    <div class="form" role="group" aria-label={form.label}>
      {field.schema.kind === 'struct' && field.fits ? (
        <Members field={field} omit={form.omit} />
      ) : (
        <Control field={field} />
      )}
    </div>
  );
}
