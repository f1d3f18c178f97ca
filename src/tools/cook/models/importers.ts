import { integer, optional, struct } from '../../../core/schema/index.ts';
import type { Importer, ImportJob } from '../importer.ts';
import type { Picture } from './environment/picture.ts';
import type { ModelSettings } from './gltf/cook.ts';
import { pack } from './pack.ts';

const gltfImporter: Importer<ModelSettings> = {
  kind: 'model',
  extensions: ['.gltf', '.glb'],
  version: 1,
  settings: struct({ scene: optional(integer(0, { min: 0 })) }),
  cook: async (job) => (await import('./gltf/cook.ts')).cookGltf(job),
};

function environmentImporter(extension: string, decode: (job: ImportJob) => Promise<Picture>): Importer {
  return {
    kind: 'environment',
    extensions: [extension],
    version: 1,
    settings: struct({}),
    async cook(job) {
      const { width, height, pixels, brightest, clamped } = await decode(job);
      job.report({ width, height, brightest, clamped });
      const file = job.emit('.environment', pack('environment', { width, height, pixels }));
      return { kind: 'environment', file, width, height };
    },
  };
}

export const MODEL_IMPORTERS: readonly Importer[] = [
  gltfImporter,
  environmentImporter('.hdr', async ({ path, bytes }) =>
    (await import('./environment/radiance.ts')).decodeRadiance(path, bytes),
  ),
  environmentImporter('.exr', async (job) => (await import('./environment/exr.ts')).decodeExr(job)),
];
