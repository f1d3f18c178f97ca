import { join, resolve } from 'node:path';
import { fail, suggest } from '../../../core/errors/index.ts';
import { cookProject, projectRoot, type CookOptions, type CookResult } from '../../cook/index.ts';
import { warnOfStaleBakes } from '../load/index.ts';
import { checkOutputFolder, writeOutputFolder } from '../output-folder.ts';
import { shipPwa } from './pwa.ts';
import { SERVER_OUTPUT, shipServer } from './server.ts';
import type { Shipment } from './shipment.ts';
import { shipSingle } from './single.ts';
import { shipSite, SITE_OUTPUT } from './site.ts';
import { BUILD_TARGETS, type BuildTarget } from './targets.ts';
import { sizeOf, type Weight } from './weights.ts';
import { shipZip } from './zip.ts';

/** What `buildProject` makes, and where. */
export interface BuildOptions extends CookOptions {
  /** The default is `web`. */
  readonly target?: BuildTarget;
  /** The default is `dist` in the project, or `dist-server` for a server. */
  readonly out?: string;
}

/** A file that a build wrote. */
export interface BuiltFile {
  /** Within the output folder. */
  readonly path: string;
  readonly bytes: number;
  readonly gzipBytes: number;
}

/** What `buildProject` made. */
export interface BuildResult {
  readonly target: BuildTarget;
  readonly out: string;
  readonly fingerprint: string;
  /** All but the source maps. */
  readonly files: readonly BuiltFile[];
  /** The paths of the source maps, within the output folder. */
  readonly maps: readonly string[];
  /** What a player's bytes are for, heaviest first. */
  readonly weights: readonly Weight[];
}

const PAGES: Record<
  Exclude<BuildTarget, 'server'>,
  (cooked: CookResult, options: CookOptions) => Promise<Shipment>
> = {
  web: (cooked) => shipSite(cooked),
  zip: shipZip,
  single: shipSingle,
  pwa: shipPwa,
};

/** Ships a game. The same project and engine give the same bytes whenever they are built. */
export async function buildProject(folder: string, options: BuildOptions = {}): Promise<BuildResult> {
  const { target = 'web' } = options;
  if (!BUILD_TARGETS.includes(target))
    fail('option-invalid', `There is no target "${target}".`, suggest(String(target), BUILD_TARGETS));
  const out = resolve(
    options.out ?? join(projectRoot(folder), target === 'server' ? SERVER_OUTPUT : SITE_OUTPUT),
  );
  checkOutputFolder(out);
  const cooked = await cookProject(folder, options);
  const { files, maps, weights } = await (target === 'server'
    ? shipServer(cooked, out, false, options)
    : PAGES[target](cooked, options));
  if (target !== 'server') await warnOfStaleBakes(cooked, options.onWarning);
  writeOutputFolder(out, new Map([...maps, ...files]));
  return {
    target,
    out,
    fingerprint: cooked.fingerprint,
    files: Array.from(files, ([path, data]) => ({ path, ...sizeOf(data) })),
    maps: [...maps.keys()],
    weights: weights().toSorted((one, other) => other.gzipBytes - one.gzipBytes),
  };
}
