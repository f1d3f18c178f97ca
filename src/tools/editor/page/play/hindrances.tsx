// What the viewport shows of a scene, and the game wouldn't.

import { useSignal, useSignalEffect } from '@preact/signals';
import type { VNode } from 'preact';
import type { WorldReader } from '../../../../core/ecs/index.ts';
import { Mesh } from '../../../../sim/appearance/index.ts';
import { Body2, Character2, TileCollider } from '../../../../sim/collision/index.ts';
import { Collider3 } from '../../../../sim/physics/index.ts';
import type { View } from '../../../../view/screens/index.ts';
import type { EditedProject, Editor } from '../api.ts';
import { Button, Icon } from '../widgets/index.ts';

interface Hindrance {
  readonly title: string;
  readonly remedy: string;
  /** `view` is missing while it loads, and in a game that has none. */
  applies(world: WorldReader, project: EditedProject, view: View | undefined): boolean;
}

const HINDRANCES: readonly Hindrance[] = [
  {
    title: "The game's view is 2D, so it won't draw these meshes.",
    remedy: 'In view/index.ts, export view3({ … }) in place of view({ … }).',
    applies: (world, _project, view) => view !== undefined && !view.solids && world.count([Mesh]) > 0,
  },
  {
    title: 'The game has no 3D physics, so these colliders stop nothing.',
    remedy: "Import physics3 from 'tickwright/physics3', and add it to rules({ systems }).",
    applies: (world, { rules }) =>
      world.count([Collider3]) > 0 && !rules.systems.some(({ name }) => name === 'physics3'),
  },
  {
    title: 'The game has no 2D collision, so solid tiles stop nothing and no body moves.',
    remedy: "Import collide from 'tickwright', and add it to rules({ systems }).",
    applies: (world, { rules }) =>
      [TileCollider, Body2, Character2].some((component) => world.count([component]) > 0) &&
      !rules.systems.some(({ name }) => name === 'collide' || name === 'physics2'),
  },
];

export function Hindrances({ editor }: { readonly editor: Editor }): VNode {
  const view = useSignal<View>();
  const dismissed = useSignal<readonly Hindrance[]>([]);
  useSignalEffect(() => {
    const project = editor.project.value;
    const take = (loaded?: View): void => void (editor.project.peek() === project && (view.value = loaded));
    // The frame tells of a view that is broken.
    void Promise.resolve(project?.view?.()).then(take, () => take());
  });
  void editor.revision.value;
  const [project, world] = [editor.project.value, editor.preview.value?.world];
  const shown = HINDRANCES.filter(
    (one) => project && world && !dismissed.value.includes(one) && one.applies(world, project, view.value),
  );
  return (
    <>
      {shown.map((one) => (
        <div key={one.title} class="banner warn" role="alert">
          <Icon name="warning" />
          <strong>{one.title}</strong>
          <span class="grow ellipsis" title={one.remedy}>
            {one.remedy}
          </span>
          <Button
            icon="close"
            label="Dismiss"
            onClick={() => (dismissed.value = [...dismissed.value, one])}
          />
        </div>
      ))}
    </>
  );
}
