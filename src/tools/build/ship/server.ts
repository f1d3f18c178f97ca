import { extname } from 'node:path';
import { ENGINE_PACKAGE, type CookOptions, type CookResult } from '../../cook/index.ts';
import { checkContent, compileProject, warnOfStaleBakes } from '../load/index.ts';
import { bundleServer, SERVER_BUNDLE } from '../server-bundle.ts';
import { mapsApart, repeatableGzip, type Shipment } from './shipment.ts';
import { shipSite } from './site.ts';

export const SERVER_OUTPUT = 'dist-server';
export const SERVER_SITE = 'public';
/** The server plays over WebSockets where this can't be installed. */
const OPTIONAL = 'node-datachannel';

// Apart from the bundle, since source maps apply only to what is loaded after they are turned on.
const MAIN = `import { fileURLToPath } from 'node:url';

process.setSourceMapsEnabled(true);
const { game, runServer } = await import('./${SERVER_BUNDLE}');
const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
process.exit(await runServer(game, { site: beside('${SERVER_SITE}'), recordings: beside('recordings') }));
`;

/**
 * A multiplayer game as a folder that `npm install` and `node server.js` run, with its page inside. `inPlace` is as
 * `bundleServer` takes it.
 */
export async function shipServer(
  cooked: CookResult,
  out: string,
  inPlace: boolean,
  { onWarning }: CookOptions,
): Promise<Shipment> {
  // Not at the top, or every verb would load the network's code.
  const { COMPRESSED_TYPES } = await import('../../../hosts/server/index.ts');
  const { onlineOf } = await import('../../../net/connection/index.ts');
  const project = await (await compileProject(cooked))();
  onlineOf(project.rules);
  checkContent(cooked.root, project);
  await warnOfStaleBakes(cooked, onWarning, project.rules);

  const { files, packages } = await bundleServer(cooked, out, inPlace);
  const site = await shipSite(cooked);
  for (const [path, data] of site.files) {
    const packed = COMPRESSED_TYPES[extname(path)] && repeatableGzip(data);
    if (packed && packed.length < data.length * 0.9) files.set(`${SERVER_SITE}/${path}.gz`, packed);
    files.set(`${SERVER_SITE}/${path}`, data);
  }
  const { [OPTIONAL]: optional, ...required } = packages;
  const settings = {
    private: true,
    description: `The server of ${project.name}`,
    type: 'module',
    scripts: { start: 'node server.js' },
    dependencies: Object.fromEntries(Object.entries(required).sort()),
    optionalDependencies: { [OPTIONAL]: optional },
    engines: ENGINE_PACKAGE.engines,
  };
  files
    .set('package.json', Buffer.from(`${JSON.stringify(settings, null, 2)}\n`))
    .set('server.js', Buffer.from(MAIN));
  // Those of the page stay out of what is served.
  const maps = mapsApart(site);
  const own = `${SERVER_BUNDLE}.map`;
  maps.set(own, files.get(own)!);
  files.delete(own);
  return { files, maps, weights: site.weights };
}
