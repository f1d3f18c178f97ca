import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gameSite } from '../../dist/tools/cli/shot/photograph.js';
import { serveSite } from '../../dist/tools/cli/site-server.js';
import { cookProject } from '../../dist/tools/cook/cook.js';
import { launchChromium } from '../../dist/tools/testing/chromium.js';
import { buildPeer } from '../support/builds.js';
import { decode, SIZE } from './compare.js';

export const BACKENDS = ['webgpu', 'webgl2'];
const OUR_PAGE = '<!doctype html><link rel="icon" href="data:,"><main style="position:fixed;inset:0"></main>';

/** Runs in the page. One game shows every case, since drawing in software takes seconds to make a pipeline. */
async function mountInPage(backend) {
  const { mount, project } = await import('/shot.js');
  const options = { backend, seed: 0, manual: true, translucent: true };
  const game = (globalThis.game = mount(document.querySelector('main'), project, options));
  await game.ready;
  if (game.backend !== backend) throw new Error(`It drew with ${game.backend}, and not ${backend}`);
}

/** Runs in the page. */
async function drawInPage({ shown, viewpoint }) {
  const { game, showCase } = globalThis;
  async function draw(fields) {
    game.viewpoint = { ...viewpoint, ...fields };
    return new Uint8Array((await game.capture()).pixels).toBase64();
  }
  showCase(shown);
  const cutout = await draw({ sky: false });
  return { cutout, picture: await draw(shown.environment ? {} : { sky: false, background: '#000' }) };
}

/** One browser, with a page for each back end, and one in which three.js reads the game's own content. */
export async function openSides(project, peerFolder) {
  await buildPeer(join(import.meta.dirname, 'three-page.js'), peerFolder, 'esbuild');
  const site = new Map([...(await gameSite(await cookProject(project))), ['ours.html', OUR_PAGE]]);
  const read = (path) => {
    const file = [peerFolder, join(project, 'content')].map((folder) => join(folder, path)).find(existsSync);
    return file && readFileSync(file);
  };
  const browser = await launchChromium();
  const server = await serveSite((path) => site.get(path) ?? read(path));
  const problems = [];

  /** Gives a function that runs code in a page, which it opens when it is first called. */
  function pageAt(path, ...start) {
    let page;
    return async (run, argument) => {
      if (!page) {
        page = await browser.newPage({ viewport: { width: SIZE, height: SIZE } });
        page.on('pageerror', (error) => problems.push(error.message));
        page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
        await page.goto(`${server.origin}/${path}`);
        if (start.length > 0) await page.evaluate(...start);
      }
      const result = await page.evaluate(run, argument);
      if (problems.length > 0) throw new Error(problems.join('\n'));
      return result;
    };
  }
  const inTheirs = pageAt('index.html');
  const inOurs = new Map(BACKENDS.map((backend) => [backend, pageAt('ours.html', mountInPage, backend)]));

  return {
    async theirs(shown) {
      const { viewpoint, ...drawn } = await inTheirs((given) => globalThis.drawCase(given), shown);
      const [picture, cutout, mistaken] = await Promise.all(
        [drawn.picture, drawn.cutout, drawn.mistaken].map((png) => png && decode(png)),
      );
      return { viewpoint, picture, cutout, mistaken };
    },
    async ours(backend, shown, viewpoint) {
      const { picture, cutout } = await inOurs.get(backend)(drawInPage, { shown, viewpoint });
      return { picture: Buffer.from(picture, 'base64'), cutout: Buffer.from(cutout, 'base64') };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
