import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { launchChromium } from '../../dist/tools/testing/index.js';
import { serveProject } from '../../dist/vite.js';
import { median, rounded } from '../support/statistics.js';

const ROUNDS = 11;
const ENTITIES = 1000;
const COLOURS = [
  [0, 255, 0],
  [255, 0, 0],
];
/** As between a person's saves, so that one edit's work is over before the next. */
const PAUSE_MS = 300;

/** One sprite covers the middle, and a system gives it its tint. The other entities are there to be carried over. */
const rulesOf = (
  colour,
) => `import { component, number, rules, Sprite, system, Transform2, write } from 'tickwright';
import { content } from '#content';
const Drift = component('Drift', { speed: number(1) });
export default rules({
  start(tick) {
    tick.spawn(Transform2, Sprite({ image: content.block }));
    for (let i = 0; i < ${ENTITIES}; i++) tick.spawn(Transform2({ y: i }), Drift);
  },
  systems: [
    system('drift', [Drift, write(Transform2)], (tick, drift, at) => void (at.x += drift.speed * tick.dt)),
    system('paint', [write(Sprite)], (_, { tint }) => void ([tint.r, tint.g, tint.b] = [${colour.map((part) => part / 255)}])),
  ],
});
`;

const imageOf = ([r, g, b]) =>
  sharp({ create: { width: 256, height: 256, channels: 3, background: { r, g, b } } })
    .png()
    .toBuffer();

/** Runs in the page. It looks at the canvas after the game's part of each frame, and gives the clock's time. */
function firstFrameWith(colour) {
  const probe = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const { canvas } = globalThis.tickwright;
  return new Promise((resolve) => {
    function look() {
      probe.drawImage(canvas, canvas.width / 2, canvas.height / 2, 1, 1, 0, 0, 1, 1);
      const { data } = probe.getImageData(0, 0, 1, 1);
      if (colour.every((part, i) => part === data[i])) resolve(Date.now());
      else requestAnimationFrame(look);
    }
    requestAnimationFrame(look);
  });
}

export async function* rows({ scratch, wanted }) {
  const white = [255, 255, 255];
  const edits = [
    { name: 'edit-to-screen-rules', path: 'rules/index.ts', fileOf: rulesOf },
    { name: 'edit-to-screen-image', path: 'content/block.png', fileOf: imageOf },
  ];
  if (!edits.some(({ name }) => wanted(name))) return;
  const root = join(scratch, 'reloading');
  function write(path, data) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), data);
  }
  write('tickwright.json', JSON.stringify({ version: 1, id: 'reloading' }));
  for (const { path, fileOf } of edits) write(path, await fileOf(white));

  const server = await serveProject(root, { port: 0 });
  const chromium = await launchChromium();
  try {
    const page = await chromium.newPage({ viewport: { width: 320, height: 180 } });
    await page.goto(`${server.url}?backend=webgl2`);
    await page.evaluate('globalThis.firstGame = tickwright; tickwright.ready');
    async function timeEdit({ path, fileOf }, colour) {
      const data = await fileOf(colour);
      const shown = page.evaluate(firstFrameWith, colour);
      await sleep(PAUSE_MS);
      const start = Date.now();
      write(path, data);
      return (await shown) - start;
    }
    for (const edit of edits.filter(({ name }) => wanted(name))) {
      const times = [];
      for (let round = 0; round < ROUNDS; round++) times.push(await timeEdit(edit, COLOURS[round % 2]));
      await timeEdit(edit, white);
      if (!(await page.evaluate('globalThis.firstGame === tickwright')))
        throw new Error('The page was loaded again.');
      yield {
        name: edit.name,
        unit: 'ms',
        ours: rounded(median(times)),
        peer: null,
        peerName: null,
        ratio: null,
      };
    }
  } finally {
    await chromium.close();
    await server.close();
  }
}
