import type { AssetEntry, ImageEntry } from '../../../../core/assets/index.ts';
import { Rect } from '../../../../core/spatial/index.ts';
import type { MountedGame, Picture } from '../../../../hosts/browser/index.ts';
import type { View } from '../../../../view/screens/index.ts';
import type { EditedProject } from '../api.ts';
import { mountExhibit } from './exhibit.ts';
import { flatView, isFlatPrefab, viewOf } from './views.ts';

/** In pixels: twice what a tile shows, for dense screens. */
const SIDE = 144;
/** A sheet that is this much longer than it is high is a strip of frames. */
const STRIP = 2;
const MOST_FITTINGS = 4;

type Assets = Readonly<Record<string, AssetEntry>>;

export function hasPicture(name: string, assets: Assets): boolean {
  return assets[name]!.kind === 'image' || isFlatPrefab(name, assets) || viewOf(name, assets) !== undefined;
}

/** A PNG of an asset for which `hasPicture` holds. */
export async function photograph(project: EditedProject, name: string, assets: Assets): Promise<Blob> {
  const entry = assets[name]!;
  if (entry.kind === 'image') return pictureOfImage(project, entry);
  const solid = viewOf(name, assets);
  const eye = { zoom: 3 };
  const picture = await whileMounted(
    project,
    assets,
    solid ?? flatView(eye),
    solid ? undefined : name,
    async (game) => {
      // A camera frames its subject in the frame after that first appears.
      await game.step(2);
      let taken = await game.capture();
      // Nothing tells how large flat things are, so the picture is measured, and taken again from farther off.
      for (let round = 0; !solid && round < MOST_FITTINGS && !isWithin(taken); round++) {
        eye.zoom /= 3;
        taken = await game.capture();
      }
      return taken;
    },
  );
  const { width, height, pixels } = picture;
  const bitmap = await createImageBitmap(new ImageData(new Uint8ClampedArray(pixels), width, height));
  return fitted(bitmap, (!solid && coveredPartOf(picture)) || { x: 0, y: 0, width, height });
}

async function pictureOfImage(project: EditedProject, entry: ImageEntry): Promise<Blob> {
  const { file, width, height, frames, data } = entry;
  const bitmap = await createImageBitmap(await (await fetch(project.files[file]!)).blob());
  const showsFrame =
    frames.length > 1 && !frames[0]!.rotated && (data !== undefined || width >= STRIP * height);
  return fitted(bitmap, showsFrame ? frames[0]! : { x: 0, y: 0, width, height });
}

async function whileMounted(
  project: EditedProject,
  assets: Assets,
  view: View,
  prefab: string | undefined,
  work: (game: MountedGame) => Promise<Picture>,
): Promise<Picture> {
  const stage = document.body.appendChild(Object.assign(document.createElement('div'), { inert: true }));
  stage.style.cssText = `position:fixed;top:0;width:${SIDE}px;height:${SIDE}px;opacity:0;z-index:-1`;
  let game: MountedGame | undefined;
  try {
    // A failure also rejects what is awaited.
    game = await mountExhibit(stage, project, assets, view, {
      prefab,
      manual: true,
      translucent: true,
      onError() {},
    });
    await game.ready;
    return await work(game);
  } finally {
    game?.dispose();
    stage.remove();
  }
}

function isWithin(picture: Picture): boolean {
  const part = coveredPartOf(picture);
  if (!part) return false;
  return (
    part.x > 0 && part.y > 0 && part.x + part.width < picture.width && part.y + part.height < picture.height
  );
}

function coveredPartOf({ width, height, pixels }: Picture): Rect | undefined {
  const corners = [];
  for (let y = 0; y < height; y++) {
    const covered = Array.from({ length: width }, (_, x) => pixels[4 * (y * width + x) + 3]! > 0);
    if (covered.includes(true))
      corners.push({ x: covered.indexOf(true), y }, { x: covered.lastIndexOf(true) + 1, y: y + 1 });
  }
  return corners.length > 0 ? Rect.fromPoints(corners) : undefined;
}

function fitted(bitmap: ImageBitmap, { x, y, width, height }: Readonly<Rect>): Promise<Blob> {
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  const context = canvas.getContext('2d')!;
  const scale = SIDE / Math.max(width, height);
  const [across, down] = [width * scale, height * scale];
  // What is small is likely to be pixel art.
  Object.assign(context, { imageSmoothingEnabled: scale < 2, imageSmoothingQuality: 'high' });
  context.drawImage(bitmap, x, y, width, height, (SIDE - across) / 2, (SIDE - down) / 2, across, down);
  bitmap.close();
  return canvas.convertToBlob();
}
