/** @jsxImportSource tickwright/editor */
// What the editor gains for this game: each pad's flight, a way to aim it, and a list of the pads.
import { Vec3, worldPosition3 } from 'tickwright';
import { edits, Empty, Field, type CardProps, type Editor, type PanelProps } from 'tickwright/editor';
import { JumpPad } from '../rules/fighters.ts';
import { airTimeOf, apexOf, flightOf } from './flight.ts';

const VIOLET = '#d9b3ff';

export default (editor: Editor) => {
  editor.addCard({ component: 'JumpPad', view: PadCard });
  editor.addPanel({ id: 'arena.pads', title: 'Jump pads', icon: 'curve', component: PadsPanel });

  editor.addCommand({
    id: 'arena.addPad',
    title: 'Add a jump pad',
    menu: 'Arena',
    shortcut: 'Alt+J',
    enabled: () => editor.preview.value !== undefined && editor.play.state.value === 'stopped',
    run() {
      const pad = { name: 'Jump pad', prefab: 'prefabs/pad', JumpPad: { velocity: { x: 0, y: 12, z: 0 } } };
      editor.apply(edits.add(editor.preview.value!, pad, { position: editor.viewport.focus }));
    },
  });

  editor.addGizmo({
    id: 'arena.flights',
    title: 'Jump pad flights',
    draw(pen, world) {
      for (const pad of world.all([JumpPad])) {
        const from = worldPosition3(world, pad);
        const { velocity } = world.get(pad, JumpPad);
        const flight = flightOf(from, velocity);
        const id = editor.source.value?.pathOf(pad);
        const isSelected = id !== undefined && editor.selection.value.includes(id);
        pen.path(flight, { color: VIOLET, dashed: !isSelected, width: isSelected ? 2 : 1 });
        if (!isSelected || velocity.y <= 0) continue;
        pen.handle(flight.at(-1)!, {
          ink: { fill: VIOLET },
          drag(to, merge) {
            const speed = (axis: 'x' | 'z') =>
              Math.round((10 * (to[axis] - from[axis])) / airTimeOf(velocity.y)) / 10;
            const value = { x: speed('x'), y: velocity.y, z: speed('z') };
            const file = editor.document.value!;
            editor.apply({
              name: 'Aim a jump pad',
              merge,
              operations: [{ op: 'set', file, id, path: ['JumpPad', 'velocity'], value }],
            });
          },
        });
      }
    },
  });
};

function PadCard({ values, rows }: CardProps) {
  const { y } = values[0]!.velocity as { y: number };
  return (
    <>
      {rows('velocity')}
      {values.length === 1 && (
        <Field label="Flight">
          <output>{`${apexOf(y).toFixed(1)} m high, for ${airTimeOf(y).toFixed(1)} s`}</output>
        </Field>
      )}
    </>
  );
}

function PadsPanel({ editor }: PanelProps) {
  void editor.sourceRevision.value;
  const source = editor.source.value;
  const pads = source?.world.all([JumpPad]) ?? [];
  if (!source || pads.length === 0) return <Empty title="No jump pads">Add one from the Arena menu.</Empty>;
  return (
    <div class="scroll">
      <table class="table">
        <thead>
          <tr>
            <th>Pad</th>
            <th>Speed, m/s</th>
            <th>Height, m</th>
            <th>Time in the air, s</th>
          </tr>
        </thead>
        <tbody>
          {pads.map((pad) => {
            const path = source.pathOf(pad)!;
            const { velocity } = source.world.get(pad, JumpPad);
            return (
              <tr key={path}>
                <td>
                  <button class="button quiet" onClick={() => editor.select([path])}>
                    {source.describe(path)?.label}
                  </button>
                </td>
                <td>{Vec3.length(velocity).toFixed(1)}</td>
                <td>{apexOf(velocity.y).toFixed(1)}</td>
                <td>{airTimeOf(velocity.y).toFixed(1)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
