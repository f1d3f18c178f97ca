// Each row takes a bench of one size, and gives what one command cost.
import { equal, match, ok } from 'node:assert/strict';
import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { startVerb, timeInTerminal, timeVerb } from './command.js';
import { imageOf, write, writeYard } from './projects.js';

const TICKS = 300;
const IMAGE = 'content/art0/image0.png';
const PICTURE = ['--out', '../picture.png', '--size', '320x180', '--backend', 'webgl2'];

/** A row that runs a verb in the cooked game. */
function inGame(args, check) {
  return async ({ game }) => {
    const made = await game();
    return timeVerb(made.root, args, (report) => check(report, made));
  };
}

/** A row for a verb that goes on running, which `measure` gets once it has reported. */
function running(args, measure, kind = 'game') {
  return async (bench) => {
    const made = await bench[kind]();
    const verb = startVerb(made.root, [...args, '--json']);
    try {
      return await measure(verb, await verb.report(), made);
    } finally {
      await verb.stop();
    }
  };
}

async function untilPage(verb, { url }) {
  match(await (await fetch(url, { headers: { accept: 'text/html' } })).text(), /<script/);
  return verb.sinceStart();
}

async function isDrawn(_, { root }) {
  const { entropy } = await sharp(join(root, '../picture.png')).stats();
  ok(entropy > 0, 'The picture is blank.');
}

function building(target) {
  return inGame(
    ['build', '--target', target, '--out', `../${target}`],
    ({ out, files, weights }, { images }) => {
      ok(files.every(({ path }) => existsSync(join(out, path))));
      ok(weights.filter(({ name }) => name.endsWith('.png')).length >= images, 'Images are missing.');
    },
  );
}

/** The small game for as many times the ticks as the scale says. */
async function recordLong({ scale, smallest }) {
  const { root } = await smallest.game();
  const [ticks, file] = [TICKS * scale, `../long-${scale}.json`];
  const args = ['run', '--ticks', ticks, '--random-input', '--record', file];
  return timeVerb(root, args, (report) => (equal(report.ticks, ticks), { root, file, hash: report.hash }));
}

export const COMMAND_LINE = {
  new: ({ folder }) =>
    timeVerb(folder, ['new', 'fresh'], ({ root }) => ok(existsSync(join(root, 'rules/index.ts')))),
  async 'cook-cold'({ game }) {
    const { root, assets } = await game();
    rmSync(join(root, '.tickwright'), { recursive: true });
    return timeVerb(root, ['cook'], ({ cooked }) => equal(cooked, assets));
  },
  'cook-unchanged': inGame(['cook'], ({ cached }, { assets }) => equal(cached, assets)),
  async 'cook-new-image'({ game }) {
    const made = await game();
    write(made.root, 'content/added.png', await imageOf(made.assets++));
    return timeVerb(made.root, ['cook'], ({ cooked, cached }) => equal(cooked + cached, made.assets));
  },
  'cook-watch': running(['cook', '--watch'], async (verb, _, { root, images }) => {
    const image = await imageOf(images * 2);
    return verb.time(() => (write(root, IMAGE, image), verb.hear(/\b1 cooked/)));
  }),
  inspect: inGame(['inspect', IMAGE], ({ width }) => equal(width, 32)),
  'inspect-scene': inGame(['inspect', 'content/levels/main.scene.json'], (report, { entities }) =>
    equal(report.entities, entities + 1),
  ),
  async 'run-edited'({ game }) {
    const { root, alive } = await game();
    appendFileSync(join(root, 'rules/drift0.ts'), 'export const EDITED = true;\n');
    return timeVerb(root, ['run', '--ticks', 0], ({ entities }) => equal(entities, alive));
  },
  async 'run-start'(bench) {
    const start = inGame(['run', '--ticks', 0], ({ entities }, { alive }) => equal(entities, alive));
    // The first after a change bundles the rules.
    await start(bench);
    return start(bench);
  },
  run: inGame(['run', '--ticks', TICKS, '--random-input'], ({ ticks }) => equal(ticks, TICKS)),
  'run-record': (bench) => bench.once('record', () => recordLong(bench)),
  async replay(bench) {
    const { root, file, hash } = await COMMAND_LINE['run-record'](bench);
    return timeVerb(root, ['replay', file], (report) => ok(report.verified && report.hash === hash));
  },
  check: inGame(['check'], ({ ticks }) => (ok(ticks > 0), { ticks })),
  fuzz: inGame(['fuzz', '--seconds', 2], ({ ticks }) => (ok(ticks > 0), { ticks })),
  bake({ folder, scale }) {
    writeYard(join(folder, 'yard'), scale);
    return timeVerb(folder, ['bake', 'yard'], ({ baked }) => equal(baked, 2));
  },
  'build-web': building('web'),
  'build-zip': building('zip'),
  'build-single': building('single'),
  'build-pwa': building('pwa'),
  async 'build-server'({ onlineGame }) {
    return timeVerb((await onlineGame()).root, ['build', '--target', 'server'], ({ out, files }) =>
      ok(files.length > 1 && files.every(({ path }) => existsSync(join(out, path)))),
    );
  },
  shot: inGame(['shot', ...PICTURE], isDrawn),
  'shot-asset': inGame(['shot', IMAGE, ...PICTURE], isDrawn),
  view: running(['view', IMAGE], untilPage),
  dev: running(['dev', '--port', 0], untilPage),
  edit: running(['edit', '--port', 0], untilPage),
  terminal: async ({ game }) =>
    timeInTerminal((await game()).root, ['terminal', '--saves', '../saves'], 'Tick', 'q'),
  serve: async (bench) => (await hosting(bench)).serve,
  bots: async (bench) => (await hosting(bench)).bots,
};

/** One server gives both rows. */
function hosting(bench) {
  async function measure(verb, report, { root }) {
    const serve = await untilPage(verb, report);
    const args = ['bots', '--join', report.url, '--count', 2, '--seconds', 1, '--websocket'];
    return { serve, bots: await timeVerb(root, args, ({ converged }) => equal(converged, 2)) };
  }
  const args = ['serve', '--port', 0, '--host', '127.0.0.1'];
  return bench.once('hosting', () => running(args, measure, 'onlineGame')(bench));
}
