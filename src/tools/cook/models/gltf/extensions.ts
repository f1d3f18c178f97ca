import { IMAGE_EXTENSIONS } from './images.ts';
import { MATERIAL_EXTENSIONS } from './materials.ts';
import { MESHOPT_EXTENSIONS } from './views.ts';
import type { Source } from './source.ts';

const KNOWN = new Set([
  ...IMAGE_EXTENSIONS,
  ...MATERIAL_EXTENSIONS,
  ...MESHOPT_EXTENSIONS,
  'EXT_mesh_gpu_instancing',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_variants',
  'KHR_mesh_quantization',
  'KHR_texture_transform',
  // Credits, which change nothing that is drawn.
  'KHR_xmp',
  'KHR_xmp_json_ld',
]);

export function checkExtensions(source: Source): void {
  for (const required of source.list('extensionsRequired')) {
    if (KNOWN.has(required.text())) continue;
    const problem = `the model requires ${required.text()}, which Tickwright doesn't read.`;
    required.reject(problem, 'Export it without that extension.', 'model-unsupported');
  }
  for (const used of source.list('extensionsUsed'))
    if (!KNOWN.has(used.text()))
      source.job.warn(`The extension ${used.text()} is not read, so what it adds is left out.`);
}
