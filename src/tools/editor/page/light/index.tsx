import { IrradianceVolume, ReflectionProbe } from '../../../../sim/appearance/index.ts';
import { RaySceneReader } from '../../../../view/rays/index.ts';
import { edits } from '../../../authoring/index.ts';
import type { Command, Plugin } from '../api.ts';
import type { ViewportState } from '../viewport/state.ts';
import { Bakes } from './bakes.ts';
import css from './light.css?inline';
import { roomAround } from './room.ts';
import { BakeStatus, probeCard } from './status.tsx';

const KINDS = [IrradianceVolume, ReflectionProbe] as const;

export const lightPlugin: Plugin = (editor) => {
  const bakes = new Bakes(editor);
  const entry = { menu: 'Entity', group: 'light' };
  editor.addStyles(css);
  editor.addBarItem({
    id: 'light',
    bar: 'status',
    component: () => <BakeStatus editor={editor} bakes={bakes} />,
  });
  for (const { name } of KINDS) editor.addCard(probeCard(name, bakes));
  editor.addCommand({ ...entry, ...fitCommand(editor.viewport as ViewportState) });
  editor.addCommand({
    ...entry,
    id: 'light.bake',
    title: 'Bake the light',
    icon: 'probes',
    enabled: () => bakes.scene.value !== undefined && !bakes.baking.value,
    run: () => bakes.bake(),
  });
  editor.addCommand({
    id: 'light.cancel',
    title: 'Cancel the bake',
    enabled: () => bakes.baking.value !== undefined,
    run: () => editor.server.call('light.cancel'),
  });
  return () => bakes.stop();
};

function fitCommand(state: ViewportState): Command {
  const { editor } = state;
  const subjects = () =>
    state.selected.value.flatMap((entity) =>
      KINDS.filter((kind) => state.editable?.world.has(entity, kind)).map((kind) => ({ entity, kind })),
    );
  return {
    id: 'light.fit',
    title: 'Fit the probes to the room',
    icon: 'focus',
    enabled: () => subjects().length > 0,
    run() {
      const { editable: preview, extents } = state;
      const drawing = state.graphics()?.drawing;
      if (!preview || !extents || !drawing)
        return editor.notify('Show the scene in the viewport to fit a probe.');
      const { assets, log, solids } = drawing;
      const reader = new RaySceneReader({ assets, log, isLit: false });
      const scene = reader.read(solids!.stages);
      reader.stop();
      const operations = subjects().flatMap(({ entity, kind }) => {
        const { world } = preview;
        const box =
          kind === ReflectionProbe ? world.get(entity, ReflectionProbe) : world.get(entity, IrradianceVolume);
        const { size, offset } = roomAround(scene, extents.matrixOf(entity), box);
        const fields = { size: { ...size }, offset: { ...offset } };
        return edits.set(preview, preview.pathOf(entity)!, { [kind.name]: fields }).operations;
      });
      if (operations.length > 0) editor.apply({ name: 'Fit the probes', operations });
    },
  };
}
