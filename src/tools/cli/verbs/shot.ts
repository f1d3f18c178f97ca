import sharp from 'sharp';
import { fail } from '../../../core/errors/index.ts';
import { cook, writeAtomically } from '../../cook/index.ts';
import type { Size } from '../arguments.ts';
import { readReplay, UNVERIFIED } from '../recording.ts';
import type { Report } from '../report.ts';
import { photograph } from '../shot/photograph.ts';
import type { Terminal } from '../terminal.ts';

interface ShotOptions {
  readonly out: string;
  readonly size: Size;
  readonly ticks?: number;
  readonly seed?: string;
  readonly replay?: string;
  readonly backend?: 'webgpu' | 'webgl2';
}

export async function shotVerb(folder: string, options: ShotOptions, terminal: Terminal): Promise<Report> {
  const { out, size, seed = '0' } = options;
  const replay = options.replay === undefined ? undefined : readReplay(options.replay);
  const ticks = options.ticks ?? replay?.ticks ?? 0;
  if (replay && ticks > replay.ticks)
    fail(
      'usage',
      `${options.replay} has only ${replay.ticks} ticks.`,
      `Give --ticks at most ${replay.ticks}.`,
    );

  const cooked = await cook(folder, terminal.cooking());
  const { width, height, pixels, backend, hash } = await photograph(cooked, {
    size,
    ticks,
    mount: { backend: options.backend, ...(replay ? { replay } : { seed }) },
    onProgress: terminal.progress('Tick'),
    onMessage: (message) => terminal.warn(message.split('\n')),
  });
  writeAtomically(
    out,
    await sharp(pixels, { raw: { width, height, channels: 4 } })
      .png()
      .toBuffer(),
  );
  const unverified = replay && replay.fingerprint !== cooked.fingerprint;
  return {
    data: { out, width, height, backend, ticks, hash },
    lines: [
      `${out}: ${width}×${height} on ${backend} at tick ${ticks}, hash ${hash}.`,
      ...(unverified ? [UNVERIFIED] : []),
    ],
  };
}
