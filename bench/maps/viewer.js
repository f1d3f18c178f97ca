import { cookExhibit } from '../../dist/tools/cli/viewer/cook-exhibit.js';
import { serveSite } from '../../dist/tools/cli/site-server.js';
import { viewerSite } from '../../dist/tools/cli/viewer/viewer-site.js';
import { launchChromium } from '../../dist/tools/testing/chromium.js';

export const BACKENDS = ['webgpu', 'webgl2'];
const PAGE =
  '<!doctype html><link rel="icon" href="data:,"><main style="position:fixed;left:0;top:0"></main>';

/** Runs in the page. */
async function drawInPage({ exhibit, backend, width, height }) {
  const { mount, projectOf } = await import('/viewer.js');
  const main = document.querySelector('main');
  Object.assign(main.style, { width: `${width}px`, height: `${height}px` });
  const game = mount(main, projectOf(exhibit), { backend, seed: 0, manual: true, translucent: true });
  try {
    await game.ready;
    if (game.backend !== backend) throw new Error(`It drew with ${game.backend}, and not ${backend}`);
    return new Uint8Array((await game.capture()).pixels).toBase64();
  } finally {
    game.dispose();
  }
}

/** A map as `shot` cooks it, with its data parsed. */
export async function cookForViewer(file) {
  const cooked = await cookExhibit(file, {});
  const { manifest, subject, data } = cooked.exhibit;
  const dataFile = manifest.assets[subject.name].data;
  return { ...cooked, dataFile, map: JSON.parse(data[dataFile]) };
}

/** The page of `shot`, kept open for many maps. */
export async function openViewer() {
  const site = new Map([...(await viewerSite()), ['maps.html', PAGE]]);
  let shown;
  const server = await serveSite((path) => site.get(path) ?? shown?.get(path));
  const browser = await launchChromium();
  const page = await browser.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => {
    // The engine's log writes through this format.
    if (message.type() === 'error' || message.text().startsWith('%s ')) problems.push(message.text());
  });
  await page.goto(`${server.origin}/maps.html`);

  return {
    /** RGBA with straight alpha, and what the engine warned of. */
    async draw({ exhibit, files, dataFile, map }, backend, { width, height }, choices) {
      shown = files;
      const data = { ...exhibit.data, [dataFile]: JSON.stringify(map) };
      const request = { exhibit: { ...exhibit, data, choices }, backend, width, height };
      const pixels = Buffer.from(await page.evaluate(drawInPage, request), 'base64');
      return { width, height, pixels, problems: problems.splice(0) };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
