import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { maps } from '../../../authoring/index.ts';
import { Button, classes, TextField } from '../widgets/index.ts';
import type { Painting, Target } from './painting.ts';

interface LayersProps {
  readonly painting: Painting;
  readonly target: Target;
}

/** The map's tile layers, the front one first. */
export function Layers({ painting, target }: LayersProps): VNode {
  const { editor } = painting;
  const { file, preview } = target;
  const [renaming, setRenaming] = useState<string>();
  const shown = file.layers.filter((layer) => maps.entityFor(target, layer));
  const change = (layer: maps.FileLayer, changes: Parameters<typeof maps.changeLayer>[2]): boolean =>
    painting.edit((now) => maps.changeLayer(now, layer, changes));

  function add(): void {
    let count = file.layers.length + 1;
    while (file.layers.some(({ name }) => name === `Layer ${count}`)) count++;
    if (painting.edit((now) => maps.addLayer(now, `Layer ${count}`))) setRenaming(file.nextLayerId);
  }

  function rowOf(layer: maps.FileLayer): VNode {
    const { id, name } = layer;
    const path = maps.entityFor(target, layer)?.path;
    if (path === undefined)
      return (
        <div
          key={id}
          role="listitem"
          class="tiles-layer muted"
          title="The map has this layer, but the scene doesn't show it."
        >
          <Button
            icon="add"
            label={`Add ${name} to the scene`}
            onClick={() => painting.edit((now) => maps.showLayer(now, layer))}
          />
          <i class="grow ellipsis">{name}</i>
        </div>
      );
    const components = preview.componentsOf(path);
    const [visible, solid] = [components.TileLayer?.visible === true, 'TileCollider' in components];
    return (
      <div key={id} role="listitem" class={classes('tiles-layer', layer === target.layer && 'chosen')}>
        <Button
          icon={visible ? 'eye' : 'eyeOff'}
          label={`${visible ? 'Hide' : 'Show'} ${name}`}
          onClick={() => change(layer, { visible: !visible })}
        />
        {renaming === id ? (
          <TextField
            class="grow"
            label="Layer name"
            value={name}
            autoFocus
            onCommit={(text) => text.trim() !== '' && change(layer, { name: text.trim() })}
            onDone={() => setRenaming(undefined)}
          />
        ) : (
          <button
            type="button"
            class={classes('tiles-name grow ellipsis', !visible && 'muted')}
            title="Double-click to rename"
            aria-current={layer === target.layer}
            onClick={() => editor.select([path])}
            onDblClick={() => setRenaming(id)}
          >
            {name || 'Unnamed'}
          </button>
        )}
        <label class="row muted" title="Bodies and characters collide with its tiles.">
          <input
            type="checkbox"
            aria-label={`${name} is solid`}
            checked={solid}
            onChange={() => change(layer, { solid: !solid })}
          />
          Solid
        </label>
      </div>
    );
  }

  return (
    <div class="tiles-layers column">
      <div class="tiles-heading row">
        <span class="grow muted">Layers</span>
        <Button icon="add" label="Add a layer" onClick={add} />
        <Button icon="pencil" label="Rename the layer" onClick={() => setRenaming(target.layer.id)} />
        <Button
          icon="trash"
          label="Delete the layer"
          disabled={shown.length < 2}
          onClick={() => painting.edit((now) => maps.removeLayer(now, now.layer))}
        />
      </div>
      <div class="scroll" role="list" aria-label="Layers">
        {file.layers.toReversed().map(rowOf)}
      </div>
    </div>
  );
}
