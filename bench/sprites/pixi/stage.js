import { Application, Rectangle, Texture } from 'pixi.js';
import { FRAMES, SIZE } from '../../games/sprites/rules/motion.ts';

const CELL = 4;

/** Without `Assets`, whose loaders would count towards its size. */
async function load(address) {
  return Texture.from(await createImageBitmap(await (await fetch(address)).blob()));
}

/** Gives the application, and for each sheet its frames. */
export async function startPixi(sheets) {
  const app = new Application();
  await app.init({ width: SIZE, height: SIZE, preference: 'webgl', antialias: false });
  document.body.append(app.canvas);
  const loaded = await Promise.all(sheets.map((address) => load(address)));
  const framesOf = ({ source }) =>
    Array.from(
      { length: FRAMES },
      (_, i) => new Texture({ source, frame: new Rectangle(i * CELL, 0, CELL, CELL) }),
    );
  return { app, sheets: loaded.map(framesOf) };
}
