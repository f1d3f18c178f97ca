import { mount } from '../../src/hosts/browser/index.ts';
import {
  actions,
  assetHandle,
  button,
  command,
  event,
  integer,
  pointer,
  resource,
  rules,
  Shape,
  Sprite,
  system,
  Transform2,
} from '../../src/index.ts';
import { view } from '../../src/view.ts';

const Controls = actions({ hit: button({ keys: ['Space'], mouse: 'left' }), aim: pointer() });
const Tally = resource('Tally', { hits: integer(), x: integer(), y: integer() });
const Hit = event('Hit');
const Add = command('add', { amount: integer(1) }, (tick, { amount }) => {
  if (amount > 9) return 'too-many';
  tick.write(Tally).hits += amount;
});
const Fail = command('fail', {}, () => {
  throw new Error('Planted <b>fault</b>');
});

const counting = rules({
  actions: Controls,
  commands: [Add, Fail],
  start(tick) {
    tick.spawn(Transform2({ x: -8 }), Sprite({ image: assetHandle('image', 'dot') }));
    tick.spawn(Transform2({ x: 8 }), Shape({ width: 8, height: 8, fill: '#ff800080' }));
  },
  systems: [
    system('count', (tick) => {
      const { hit, aim } = tick.input(Controls);
      if (!hit.pressed) return;
      Object.assign(tick.write(Tally), {
        hits: tick.get(Tally).hits + 1,
        x: Math.round(aim.x),
        y: Math.round(aim.y),
      });
      tick.emit(Hit);
    }),
  ],
});

async function greenDot() {
  const pen = new OffscreenCanvas(8, 8).getContext('2d');
  pen.fillStyle = '#0f0';
  pen.fillRect(0, 0, 8, 8);
  return URL.createObjectURL(await pen.canvas.convertToBlob());
}

const games = (globalThis.games = []);
const errors = [];

/** Mounts a game in a new 64×32 box, and gives its number. */
export async function start({ address, style = 'width:64px;height:32px', ...options } = {}) {
  const frames = [{ x: 0, y: 0, width: 8, height: 8 }];
  const project = {
    id: 'counting',
    tickRate: 60,
    fingerprint: '',
    rules: counting,
    view: async () =>
      view({ screen: { width: 32, height: 16 }, background: options.translucent ? '#0000' : '#00f' }),
    manifest: { assets: { dot: { kind: 'image', file: 'dot', width: 8, height: 8, frames } } },
    files: { dot: address ?? (await greenDot()) },
  };
  const box = document.body.appendChild(document.createElement('div'));
  box.style.cssText = style;
  const game = mount(box, project, { ...options, onError: (error) => errors.push(error.message) });
  game.heard = { hits: 0, tallies: [] };
  game.subscribe(Hit, () => game.heard.hits++);
  game.subscribe(
    (world) => world.get(Tally),
    (tally) => game.heard.tallies.push(tally),
  );
  return games.push(game) - 1;
}

export const ready = (index) =>
  games[index].ready.then(
    () => 'ready',
    (error) => error.code,
  );
export const tally = (index) => games[index].heard.tallies.at(-1);
export const add = (index, amount) => games[index].send(Add, { amount });
export const throwInRules = (index) => games[index].send(Fail);
export const reported = () => errors;
export const frames = async (count) => {
  for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
};

/** The size of the picture, and its colours at the sprite, between the two, and at the shape. */
export async function look(index) {
  const { width, height, pixels } = await games[index].capture();
  const at = (x) =>
    Array.from(pixels.subarray(((height >> 1) * width + Math.floor(x * width)) * 4).subarray(0, 4));
  return { width, height, sprite: at(0.25), background: at(0.5), shape: at(0.75) };
}

export async function disposeAfter(microtasks, milliseconds, options) {
  const game = games[await start(options)];
  const outcome = game.send(Add);
  for (let i = 0; i < microtasks; i++) await undefined;
  if (milliseconds) await new Promise((resolve) => setTimeout(resolve, milliseconds));
  game.pause();
  game.dispose();
  game.dispose();
  const { tick } = game;
  await game.ready;
  game.resume();
  await frames(3);
  return {
    answered: 'ok' in (await outcome),
    ranOn: game.tick > tick,
    backend: game.backend ?? null,
    canvases: document.querySelectorAll('canvas').length,
  };
}

/** Loses the device as the browser would, behind the engine's back. */
export function loseDevice(index) {
  const { canvas, backend } = games[index];
  if (backend === 'webgpu') return canvas.getContext('webgpu').getConfiguration().device.destroy();
  const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
  canvas.addEventListener('webglcontextlost', () => setTimeout(() => extension.restoreContext(), 50), {
    once: true,
  });
  return extension.loseContext();
}
