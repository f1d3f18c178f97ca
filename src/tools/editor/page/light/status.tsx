import type { VNode } from 'preact';
import type { Editor } from '../api.ts';
import type { Card } from '../inspector/api.ts';
import { Button, Icon } from '../widgets/index.ts';
import type { Bakes, Standing } from './bakes.ts';

const REMARKS: Readonly<Record<Standing, string>> = {
  fresh: 'The light is baked',
  edited: 'The scene has unsaved changes since its bake',
  stale: 'The baked light is out of date',
  missing: 'The light is not baked',
};

/** How the bake stands, with what starts or stops one. */
export function BakeStatus({ editor, bakes }: { editor: Editor; bakes: Bakes }): VNode | null {
  const [baking, standing] = [bakes.baking.value, bakes.standing.value];
  if (baking)
    return (
      <span class="row light-status" role="status" aria-label="Baked light" title={baking.path}>
        Baking <progress value={baking.done} aria-label="Baking" /> {Math.round(baking.done * 100)}%
        <Button variant="quiet" onClick={() => editor.run('light.cancel')}>
          Cancel
        </Button>
      </span>
    );
  if (!standing) return null;
  return (
    <span class={`row light-status ${standing}`} role="status" aria-label="Baked light">
      <Icon name={standing === 'fresh' ? 'check' : 'warning'} size={13} />
      {REMARKS[standing]}
      {standing !== 'fresh' && <Button onClick={() => editor.run('light.bake')}>Bake</Button>}
    </span>
  );
}

export function probeCard(component: string, bakes: Bakes): Card {
  return {
    component,
    view: ({ editor, readOnly, rowsExcept }) => (
      <>
        {!readOnly && (
          <div class="inspector-remark light-actions">
            <BakeStatus editor={editor} bakes={bakes} />
            <Button icon="focus" onClick={() => editor.run('light.fit')}>
              Fit to the room
            </Button>
          </div>
        )}
        {rowsExcept()}
      </>
    ),
  };
}
