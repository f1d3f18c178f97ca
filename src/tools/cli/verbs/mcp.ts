import type { CookResult } from '../../cook/index.ts';
import { serveMcp, type PictureRequest } from '../../mcp/index.ts';
import { describeFailure } from '../failure.ts';
import { interruption } from '../interruption.ts';
import type { Report } from '../report.ts';
import type { Site } from '../shot/photograph.ts';
import type { Terminal } from '../terminal.ts';

export async function mcpVerb(folder: string, _: object, terminal: Terminal): Promise<Report> {
  await serveMcp(folder, {
    input: process.stdin,
    output: terminal.takeOutput(),
    until: interruption(),
    explain: (thrown) => describeFailure(thrown).lines.join('\n'),
    photograph: takePicture,
  });
  return { data: {}, lines: [] };
}

/** A cook's result lasts until a file changes, and bundling takes as long as the rest of a picture. */
const sites = new WeakMap<CookResult, Site>();

async function takePicture(
  cooked: CookResult,
  { replay, content, size, viewpoint }: PictureRequest,
): Promise<{ png: Uint8Array; warnings: string[] }> {
  const { gameSite, photograph, pngOf } = await import('../shot/photograph.ts');
  const warnings: string[] = [];
  // A broken asset needn't hide the rest.
  const site = sites.get(cooked) ?? (await gameSite({ ...cooked, problems: [] }, { whole: true }));
  sites.set(cooked, site);
  const picture = await photograph(site, cooked.root, {
    size,
    ticks: 0,
    mount: { replay, content, viewpoint },
    onMessage: (message) => warnings.push(message),
  });
  return { png: await pngOf(picture), warnings };
}
