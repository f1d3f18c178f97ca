import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { maps } from '../../../authoring/index.ts';
import type { Editor } from '../api.ts';
import { hintOf } from '../shell/shortcuts.ts';
import { Button, Empty, Select, Separator, Toolbar } from '../widgets/index.ts';
import { Layers } from './layers.tsx';
import { MODES, type Painting, type Target } from './painting.ts';
import { BrushView, Palette } from './palette.tsx';

/** Of a tile in the palette, in pixels. */
const SIZES = [16, 24, 32, 48, 64, 96];

export function TilesPanel({ painting }: { painting: Painting }): VNode {
  const { editor } = painting;
  const target = painting.target.value;
  if (editor.viewport.game.value) return <Empty icon="tiles" title="Stop the game to paint" />;
  if (typeof target === 'object') return <Workbench painting={painting} target={target} />;
  if (painting.chosen.value && target === undefined) return <Empty icon="tiles" title="Opening the map…" />;
  return (
    <Empty icon="tiles" title={target ? "This map can't be painted here" : 'This scene has no tile map'}>
      <p>{target ?? 'Make one from a sheet of tiles, or drag a Tiled map in from the assets.'}</p>
      <Button
        variant="primary"
        icon="add"
        disabled={!editor.preview.value}
        onClick={() => editor.run('tiles.new')}
      >
        New tile map…
      </Button>
    </Empty>
  );
}

function Workbench({ painting, target }: { painting: Painting; target: Target }): VNode {
  const { editor } = painting;
  const { file, data, layer } = target;
  const [size, setSize] = useState(2);
  const [shown, setShown] = useState<{ index: number; brush: string }>();
  // It follows the brush to its tileset, until another is chosen.
  const brush = `${target.name} ${painting.brush.gids.join()}`;
  const [ofBrush = 0] = maps.placementOf(file, data, painting.brush.gids.find(Boolean) ?? 0) ?? [];
  const index = shown?.brush === brush ? shown.index : ofBrush;
  const tileset = data.tilesets[index];
  const problem = maps.layerProblem(layer);
  return (
    <div class="column">
      <Toolbar label="Tiles">
        {Object.keys(MODES).map((mode) => (
          <CommandButton key={mode} editor={editor} id={`tiles.${mode}`} />
        ))}
        <Separator />
        {['flipX', 'flipY', 'anticlockwise', 'clockwise'].map((turn) => (
          <CommandButton key={turn} editor={editor} id={`tiles.${turn}`} />
        ))}
        <Separator />
        <Select
          label="Tileset"
          value={String(index)}
          options={data.tilesets.map(({ name }, at) => ({ value: String(at), label: name }))}
          onChange={(value) => setShown({ index: Number(value), brush })}
        />
        <CommandButton editor={editor} id="tiles.tileset" />
        <Separator />
        <Button
          icon="zoomOut"
          label="Smaller tiles"
          disabled={size === 0}
          onClick={() => setSize(size - 1)}
        />
        <Button
          icon="zoomIn"
          label="Larger tiles"
          disabled={size === SIZES.length - 1}
          onClick={() => setSize(size + 1)}
        />
        <span class="grow tiles-file muted ellipsis" title={file.path}>
          {file.path}
        </span>
        <Button
          title="Resize the map"
          aria-label="Resize the map"
          icon="scale"
          onClick={() => editor.run('tiles.resize')}
        >
          {`${file.columns} × ${file.rows}`}
        </Button>
        <CommandButton editor={editor} id="tiles.new" />
      </Toolbar>
      <div class="tiles-body grow">
        <Layers painting={painting} target={target} />
        <div class="scroll tiles-sheets">
          {problem ? (
            <Empty icon="warning" title="This layer can't be painted here">
              {problem}
            </Empty>
          ) : (
            tileset && (
              <Palette
                key={`${target.name} ${index}`}
                painting={painting}
                tileset={tileset}
                firstGid={maps.firstGids(file)[index]!}
                size={SIZES[size]!}
              />
            )
          )}
        </div>
        <BrushView painting={painting} />
      </div>
    </div>
  );
}

function CommandButton({ editor, id }: { editor: Editor; id: string }): VNode {
  const command = editor.commands.value.find((one) => one.id === id)!;
  const [name, hint] = [command.title.replace(/^Tiles: /, ''), hintOf(command)];
  return (
    <Button
      icon={command.icon}
      label={name}
      title={hint ? `${name} (${hint})` : name}
      pressed={command.checked?.()}
      disabled={command.enabled?.() === false}
      onClick={() => editor.run(id)}
    />
  );
}
