import type { CookResult } from '../../cook/index.ts';
import { serveMcp, type PictureRequest } from '../../mcp/index.ts';
import { describeFailure } from '../failure.ts';
import { interruption } from '../interruption.ts';
import type { Report } from '../report.ts';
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

async function takePicture(
  cooked: CookResult,
  { replay, content, size, viewpoint }: PictureRequest,
): Promise<{ png: Uint8Array; warnings: string[] }> {
  const { gameSite, photograph, pngOf } = await import('../shot/photograph.ts');
  const warnings: string[] = [];
  // A broken asset needn't hide the rest.
  const picture = await photograph(
    await gameSite({ ...cooked, problems: [] }, { whole: true }),
    cooked.root,
    {
      size,
      ticks: 0,
      mount: { replay, content, viewpoint },
      onMessage: (message) => warnings.push(message),
    },
  );
  return { png: await pngOf(picture), warnings };
}
