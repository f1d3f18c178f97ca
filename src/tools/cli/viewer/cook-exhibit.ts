import { basename } from 'node:path';
import type { AssetEntry } from '../../../core/assets/index.ts';
import { fail, suggest } from '../../../core/errors/index.ts';
import type { MapData, ModelData } from '../../../core/formats/index.ts';
import { cookFile, type CookedFile } from '../../cook/index.ts';
import { explained } from '../explained.ts';
import { EXHIBIT_FILE, FILES_FOLDER, type Choices, type Exhibit } from './exhibit.ts';

/** As the command line has them: `camera` is a name or a number. */
export interface ExhibitOptions extends Choices {
  readonly environment?: string | undefined;
}

export interface CookedExhibit {
  readonly exhibit: Exhibit;
  /** What the viewer's page fetches, by path. */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  readonly warnings: readonly string[];
}

/** No file gives an asset this name. */
const LIGHTING = '/environment';
const FOR_3D = ['toneMap', 'exposure', 'debug', 'angle'] as const;
const FOR_MODELS = ['environment', 'clip', 'time', 'variant', 'camera'] as const;
const FOR_MAPS = ['level', 'parallax'] as const;
/** The options that each kind of asset has no use for. */
const MISFITS = {
  model: FOR_MAPS,
  environment: [...FOR_MODELS, ...FOR_MAPS],
  image: [...FOR_3D, ...FOR_MODELS, ...FOR_MAPS],
  map: [...FOR_3D, ...FOR_MODELS],
};

/** Cooks in memory, and writes nothing. `onInput` hears of each file that was read or looked for. */
export async function cookExhibit(
  file: string,
  options: ExhibitOptions,
  onInput?: (file: string) => void,
): Promise<CookedExhibit> {
  const assets: Record<string, AssetEntry> = Object.create(null);
  const data: Record<string, string> = {};
  const files = new Map<string, string | Uint8Array>();
  const warnings: string[] = [];
  async function include(name: string, cooked: CookedFile): Promise<void> {
    const { entry } = cooked;
    const needs = entry.kind === 'map' ? imagesOf(cooked) : entry.needs;
    assets[name] = { ...entry, needs, bundle: undefined };
    warnings.push(...cooked.warnings);
    if (entry.file) files.set(`${FILES_FOLDER}/${entry.file}`, cooked.read(entry.file));
    if (entry.data) data[entry.data] = new TextDecoder().decode(cooked.read(entry.data));
    for (const need of needs ?? [])
      if (!assets[need]) await include(need, await explained(need, cooked.cookNeed(need)));
  }

  const cooked = await explained(file, cookFile(file, { onInput }));
  const { kind } = cooked.entry;
  if (kind !== 'model' && kind !== 'environment' && kind !== 'image' && kind !== 'map')
    fail(
      'asset-not-viewable',
      `${file} is a ${kind}, which can't be shown alone.`,
      'Name a model, an environment, an image or a map.',
    );
  for (const name of MISFITS[kind])
    if (options[name] !== undefined)
      fail(
        'usage',
        `${flagOf(name)} doesn't apply to ${kind.startsWith('m') ? 'a' : 'an'} ${kind}.`,
        'Leave it out.',
      );

  const model = kind === 'model' ? (cooked.json(cooked.entry.data!) as ModelData) : undefined;
  // A model's prefab names the model.
  const name = model ? (model.entities[0]!['Model'] as { model: string }).model : `/${kind}`;
  await include(name, cooked);
  if (options.environment !== undefined) {
    const lighting = await explained(options.environment, cookFile(options.environment, { onInput }));
    if (lighting.entry.kind !== 'environment')
      fail('usage', `${options.environment} is no environment.`, 'Give --environment a .hdr or .exr file.');
    await include(LIGHTING, lighting);
  }
  const cameras = (model?.entities ?? [])
    .filter((entity) => entity['Camera3'])
    .map((entity, index) => ({
      id: String(entity['id']),
      name: String(entity['name'] ?? `camera ${index}`),
    }));
  const levels = kind === 'map' ? (cooked.facts['levelNames'] as string[]) : [];
  const parts = { clips: model?.clips ?? [], variants: model?.variants ?? [], cameras, levels };
  const exhibit: Exhibit = {
    title: basename(file),
    manifest: { assets },
    data,
    subject: { kind, name },
    environment: options.environment && LIGHTING,
    ...parts,
    choices: choicesOf(options, parts),
  };
  return { exhibit, files: files.set(EXHIBIT_FILE, JSON.stringify(exhibit)), warnings };
}

/** Those that a map draws, without its prefabs and what they need. */
function imagesOf(cooked: CookedFile): string[] {
  const { levels, tilesets } = cooked.json(cooked.entry.data!) as MapData;
  const holders = [
    ...tilesets.flatMap((tileset) => [tileset, ...Object.values(tileset.tiles)]),
    ...levels.flatMap(({ layers }) => layers.filter((layer) => layer.kind === 'image')),
  ];
  return [...new Set(holders.flatMap(({ image }) => image?.asset ?? []))];
}

function choicesOf(
  options: ExhibitOptions,
  { clips, variants, cameras, levels }: Pick<Exhibit, 'clips' | 'variants' | 'cameras' | 'levels'>,
): Choices {
  const { toneMap, exposure, debug, background, angle, time, parallax, area } = options;
  // A time alone is in the first clip.
  const clip = choose(
    'clip',
    options.clip ?? (time === undefined ? undefined : '0'),
    clips,
    ({ name }) => name,
  )?.name;
  const variant = choose('variant', options.variant, variants, (name) => name);
  const camera = choose('camera', options.camera, cameras, ({ name }) => name)?.id;
  const level = choose('level', options.level, levels, (name) => name);
  return { toneMap, exposure, debug, background, angle, clip, time, variant, camera, level, parallax, area };
}

/** By name, or else by number from 0. */
function choose<Item>(
  what: string,
  given: string | undefined,
  items: readonly Item[],
  nameOf: (item: Item) => string,
): Item | undefined {
  if (given === undefined) return undefined;
  return (
    items.find((item) => nameOf(item) === given) ??
    (/^\d+$/.test(given) ? items[Number(given)] : undefined) ??
    fail(
      'usage',
      `The ${what === 'level' ? 'map' : 'model'} has no ${what} "${given}".`,
      items.length > 0 ? suggest(given, items.map(nameOf)) : 'It has none at all.',
    )
  );
}

export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** The first of the options that only an asset takes. */
export function assetOptionAmong(options: ExhibitOptions): string | undefined {
  return [...FOR_3D, ...FOR_MODELS, ...FOR_MAPS, 'background' as const].find(
    (name) => options[name] !== undefined,
  );
}
