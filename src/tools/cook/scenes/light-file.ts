// A scene's baked light is kept beside it, and under version control: a line that names the format, and then a
// packed file, in gzip, whose checksum shows any damage.

import { existsSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { fail } from '../../../core/errors/index.ts';
import { decodeBakedLight, type BakedLight } from '../../../core/formats/index.ts';
import { MAX_SOURCE_BYTES } from '../files.ts';
import type { ImportJob } from '../importer.ts';
import { pack } from '../models/pack.ts';

const VERSION = 1;
const HEADING = /^Tickwright light (\d{1,9})\n/;

export function lightPathOf(scenePath: string): string {
  return scenePath.replace(/\.scene\.json$/i, '.light.baked');
}

export function lightFile(light: BakedLight): Uint8Array {
  return Buffer.concat([Buffer.from(`Tickwright light ${VERSION}\n`), gzipSync(pack('light', light))]);
}

/** The name of the cooked form of a scene's bake, if it has one. Cooking never bakes. */
export function cookLight(job: ImportJob): string | undefined {
  const path = lightPathOf(job.path);
  job.dependOn(lightPathOf(job.file));
  if (!existsSync(lightPathOf(job.file))) return undefined;
  const packed = unwrapped(path, job.read(path));
  if (packed) return job.emit('.light', packed);
  job.warn(`${path} is damaged. Run \`tickwright bake\`.`);
  return undefined;
}

/** Nothing, if the file is damaged. One from the future is refused. */
function unwrapped(path: string, bytes: Uint8Array): Uint8Array | undefined {
  const [heading, version] = HEADING.exec(new TextDecoder().decode(bytes.subarray(0, 32))) ?? [];
  if (heading === undefined) return undefined;
  if (Number(version) > VERSION)
    fail(
      'format-too-new',
      `${path} is in format ${version}, and this release reads up to ${VERSION}.`,
      'Update Tickwright.',
    );
  try {
    const unzipped = gunzipSync(bytes.subarray(heading.length), { maxOutputLength: MAX_SOURCE_BYTES });
    const packed = new Uint8Array(unzipped);
    const { source, volumes, reflections } = decodeBakedLight(packed);
    return typeof source === 'string' && [volumes, reflections].every(Array.isArray) ? packed : undefined;
  } catch {
    return undefined;
  }
}
