import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ImageEntry } from '../../../../core/assets/index.ts';
import { fail } from '../../../../core/errors/index.ts';
import { edits, maps } from '../../../authoring/index.ts';
import type { Editor } from '../api.ts';
import { refusalOf } from '../inspector/form/values.ts';
import { assetNameProblem, createAsset, freeAssetName } from '../new-asset.ts';
import { Button, Dialog, Field, openLayer, Select } from '../widgets/index.ts';
import type { Painting, Target } from './painting.ts';

const ANCHORS = [
  'top left',
  'top',
  'top right',
  'left',
  'centre',
  'right',
  'bottom left',
  'bottom',
  'bottom right',
];
const USUAL_TILE = 16;
const NEW_SIZE = { Columns: 40, Rows: 24 };
/** The longer side of a sheet's picture, in pixels. */
const PICTURE_SIDE = 220;

type Numbers = Readonly<Record<string, number>>;

export function askForMap(painting: Painting): void {
  openLayer(document.body, (close) => <NewMap painting={painting} close={close} />);
}

export function askForTileset(painting: Painting, target: Target): void {
  openLayer(document.body, (close) => <NewTileset painting={painting} target={target} close={close} />);
}

export function askForSize(painting: Painting, target: Target): void {
  openLayer(document.body, (close) => <Resize painting={painting} target={target} close={close} />);
}

interface Asking {
  readonly painting: Painting;
  close(this: void): void;
}

function NewMap({ painting, close }: Asking): VNode {
  const { editor } = painting;
  const [name, setName] = useState(() => freeAssetName(editor, 'map'));
  const [size, setSize] = useState(NEW_SIZE);
  const sheet = useSheet(painting, USUAL_TILE, USUAL_TILE);
  const { Columns: columns, Rows: rows } = size;

  async function create(): Promise<void> {
    const file = `content/${name}.tmj`;
    const found = await sheet.find();
    const [width, height] = [found.tileWidth, found.tileHeight];
    const { focus } = editor.viewport;
    const position = {
      x: Math.round(focus.x / width - columns / 2) * width,
      y: Math.round(focus.y / height + rows / 2) * height,
    };
    const text = maps.newMapText(file, columns, rows, found);
    const use = (preview: Parameters<typeof edits.addAssets>[0]) =>
      edits.addAssets(preview, [{ kind: 'map', name }], { position });
    if (!(await createAsset(editor, { step: `New map ${name}`, name, file, text, use }))) return;
    editor.showPanel('tiles');
    editor.viewport.frame();
    painting.use('brush');
  }

  const problem =
    sheet.problem ?? assetNameProblem(editor, name) ?? refusalOf(() => maps.checkMapSize(columns, rows));
  return (
    <Form
      editor={editor}
      title="New tile map"
      action="Create"
      problem={problem}
      close={close}
      submit={create}
    >
      <Field label="Name">
        <input value={name} spellcheck={false} onInput={(event) => setName(event.currentTarget.value)} />
      </Field>
      <NumberRow label="Size in tiles" values={size} onChange={setSize} />
      {sheet.rows}
    </Form>
  );
}

function NewTileset({ painting, target, close }: Asking & { target: Target }): VNode {
  const { cellWidth, cellHeight } = maps.gridOf(target.data);
  const sheet = useSheet(painting, cellWidth, cellHeight);
  const add = async (): Promise<void> => {
    const found = await sheet.find();
    painting.edit((now) => maps.addTileset(now, found));
  };
  return (
    <Form
      editor={painting.editor}
      title="Add a tileset"
      action="Add"
      problem={sheet.problem}
      close={close}
      submit={add}
    >
      {sheet.rows}
    </Form>
  );
}

function Resize({ painting, target, close }: Asking & { target: Target }): VNode {
  const { file, data } = target;
  const [size, setSize] = useState({ Columns: file.columns, Rows: file.rows });
  const [anchor, setAnchor] = useState(ANCHORS[0]!);
  const { Columns: columns, Rows: rows } = size;
  const place = ANCHORS.indexOf(anchor);
  const column = Math.trunc(((file.columns - columns) * (place % 3)) / 2) + 0;
  const row = Math.trunc(((file.rows - rows) * Math.floor(place / 3)) / 2) + 0;
  const resize = async (): Promise<void> =>
    void painting.edit((now) => maps.resizeMap(now, { column, row, columns, rows }));
  const problem = refusalOf(() => maps.checkMapSize(columns, rows));
  return (
    <Form
      editor={painting.editor}
      title={`Resize ${target.name}`}
      action="Resize"
      problem={problem}
      close={close}
      submit={resize}
    >
      <NumberRow label="Size in tiles" values={size} onChange={setSize} />
      <Field label="Keep in place">
        <Select
          label="Keep in place"
          value={anchor}
          options={ANCHORS}
          disabled={maps.gridOf(data).orientation !== 'orthogonal'}
          onChange={setAnchor}
        />
      </Field>
      {(columns < file.columns || rows < file.rows) && <p>Tiles beyond the new edges are removed.</p>}
    </Form>
  );
}

/** Rows that choose an image and cut it up. */
function useSheet({ editor, pictures }: Painting, tileWidth: number, tileHeight: number) {
  const assets = editor.project.value?.manifest.assets ?? {};
  const images = Object.keys(assets).filter((name) => assets[name]!.kind === 'image');
  const [chosen, setChosen] = useState(editor.selectedAsset.peek()?.name ?? '');
  const name = images.includes(chosen)
    ? chosen
    : (images.find((one) => /tile|sheet/i.test(one)) ?? images[0] ?? '');
  const { width = 0, height = 0, frames = [] } = (assets[name] ?? {}) as Partial<ImageEntry>;
  const [typed, setTile] = useState<{ 'Tile width': number; 'Tile height': number }>();
  const frame = frames.length > 1 ? frames[0]! : { width: tileWidth, height: tileHeight };
  const tile = typed ?? { 'Tile width': frame.width, 'Tile height': frame.height };
  const [gaps, setGaps] = useState({ Margin: 0, Spacing: 0 });
  const cut = {
    tileWidth: tile['Tile width'],
    tileHeight: tile['Tile height'],
    margin: gaps.Margin,
    spacing: gaps.Spacing,
  };
  const sheet = { name: name.split('/').at(-1)!, width, height, ...cut };
  const problem = name
    ? refusalOf(() => maps.checkSheet(sheet))
    : 'The project has no image. Put a sheet of tiles in content/ first.';

  async function find(): Promise<maps.Sheet> {
    const image = (await editor.server.call('project.sourceOf', name)) ?? '';
    if (/^$|\.json$/i.test(image))
      fail('sheet-invalid', `${name} is packed from other images.`, 'Choose a plain sheet.');
    return { ...sheet, image };
  }

  const picture = pictures.of(name);
  const { columns, rows: lines } = maps.sheetSize(sheet);
  const zoom = PICTURE_SIDE / Math.max(width, height);
  const along = (count: number, side: number): number[] =>
    Array.from({ length: Math.min(count, 256) }, (_, at) =>
      [0, side].map((end) => cut.margin + at * (side + cut.spacing) + end),
    ).flat();
  const cuts = problem
    ? []
    : [
        ...along(columns, cut.tileWidth).map((x) => `M${x} 0V${height}`),
        ...along(lines, cut.tileHeight).map((y) => `M0 ${y}H${width}`),
      ];
  const rows = (
    <>
      <Field label="Sheet">
        <Select label="Sheet" value={name} options={images} onChange={setChosen} />
      </Field>
      <NumberRow label="Tile in pixels" values={tile} onChange={setTile} />
      <NumberRow label="Margin, spacing" values={gaps} onChange={setGaps} />
      {picture && (
        <figure class="tiles-sheet muted">
          <svg
            viewBox={`0 0 ${width} ${height}`}
            width={width * zoom}
            height={height * zoom}
            aria-hidden="true"
          >
            <image href={picture.src} width={width} height={height} />
            <path d={cuts.join('')} />
          </svg>
          {!problem && `${columns} × ${lines} tiles`}
        </figure>
      )}
    </>
  );
  return { rows, problem, find };
}

function NumberRow<Values extends Numbers>(props: {
  label: string;
  values: Values;
  onChange(values: NoInfer<Values>): void;
}): VNode {
  const { label, values } = props;
  return (
    <div class="field">
      <span>{label}</span>
      <span class="row">
        {Object.entries(values).map(([name, value]) => (
          <input
            key={name}
            class="grow"
            type="number"
            aria-label={name}
            title={name}
            value={Number.isNaN(value) ? '' : value}
            onInput={(event) => props.onChange({ ...values, [name]: event.currentTarget.valueAsNumber })}
          />
        ))}
      </span>
    </div>
  );
}

interface FormProps extends Pick<Asking, 'close'> {
  readonly editor: Editor;
  readonly title: string;
  readonly action: string;
  readonly problem: string | undefined;
  readonly children: ComponentChildren;
  submit(this: void): Promise<void>;
}

function Form({ editor, title, action, problem, close, submit, children }: FormProps): VNode {
  const finish = (event: Event): void => {
    event.preventDefault();
    if (problem) return;
    close();
    submit().catch((error: unknown) => editor.report(error));
  };
  return (
    <Dialog title={title} class="tiles-dialog" onCancel={close}>
      <form onSubmit={finish} noValidate>
        {children}
        <div class="field-problem" role="alert">
          {problem}
        </div>
        <div class="dialog-actions">
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={problem !== undefined}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
