import { Application, BitmapFont, BitmapText } from 'pixi.js';
import inter from '@fontsource/inter/files/inter-latin-400-normal.woff2?url';
import { COUNT, FONT_SIZE, placeOf, SIZE, textOf } from '../../games/labels/rules/workload.ts';

async function start() {
  const app = new Application();
  await app.init({ width: SIZE, height: SIZE, preference: 'webgl', antialias: false });
  document.fonts.add(await new FontFace('Inter', `url(${inter})`).load());
  document.body.append(app.canvas);
  // Every glyph is made beforehand, which is BitmapText at its quickest.
  BitmapFont.install({
    name: 'Figures',
    style: { fontFamily: 'Inter', fontSize: FONT_SIZE * 2, fill: '#fff' },
    chars: 'x0123456789',
  });
  const style = { fontFamily: 'Figures', fontSize: FONT_SIZE };
  const labels = Array.from({ length: COUNT }, (_, i) =>
    app.stage.addChild(new BitmapText({ text: textOf(i, 0), style, ...placeOf(i) })),
  );
  const swarm = { ticks: 0 };
  app.ticker.add(() => {
    swarm.ticks++;
    for (let i = 0; i < COUNT; i++) labels[i].text = textOf(i, swarm.ticks);
  });
  Object.assign(globalThis, { swarm, allTexts: () => labels.map(({ text }) => text) });
}

// A top-level await would hold up the chunks that PixiJS loads for itself.
void start();
