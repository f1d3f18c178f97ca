import { posix } from 'node:path';
import { asset } from '../../../core/assets/index.ts';
import { suggest } from '../../../core/errors/index.ts';
import type { BakedNavMesh, NavMeshData, NavMeshSettings } from '../../../core/formats/index.ts';
import { number, oneOf, optional, struct } from '../../../core/schema/index.ts';
import { JsonDocument } from '../../../runtime/config/index.ts';
import { folded } from '../files.ts';
import type { Importer, ImportJob } from '../importer.ts';
import { MIGRATIONS, upgrade } from '../../scene-files/index.ts';
import { bakedPathOf, readBaked } from './baked-file.ts';

const UNBAKED: BakedNavMesh = { source: '', vertices: [], polygons: [] };
const STEEPEST = 1.4;

export const NAV_MESH_SETTINGS = struct({
  scene: asset('scene'),
  from: oneOf(['both', 'meshes', 'colliders']),
  radius: number(0.4, {
    min: 0,
    max: 1000,
    unit: 'm',
    about: 'How far an agent keeps from walls and ledges.',
  }),
  height: number(1.8, { min: 0.01, max: 1000, unit: 'm', about: 'The headroom that it needs.' }),
  maxSlope: number(Math.PI / 4, { min: 0, unit: 'rad' }),
  stepHeight: number(0.3, { min: 0, max: 1000, unit: 'm' }),
  cellSize: optional(
    number(0.1, { min: 0.005, max: 1000, unit: 'm', about: 'By default a third of the radius.' }),
  ),
  cellHeight: optional(
    number(0.05, { min: 0.001, max: 1000, unit: 'm', about: 'By default a 36th of the height.' }),
  ),
  minArea: number(1, { min: 0, unit: 'm²', about: 'Smaller islands are left out.' }),
});

/** Joins what the author asked for and what `bake` made of it. Cooking never bakes. */
export const navMeshImporter: Importer = {
  kind: 'navmesh',
  extensions: ['.navmesh.json'],
  version: 1,
  settings: struct({}),
  async cook(job) {
    const settings = readSettings(job);
    const wanted = bakedPathOf(job.path);
    const path = job.list(posix.dirname(job.path)).find((beside) => folded(beside) === folded(wanted));
    const baked = path === undefined ? undefined : readBaked(path, job.read(path));
    if (!baked)
      job.warn(`${path ? `${path} is damaged` : 'It has not been baked'}. Run \`tickwright bake\`.`);
    const data: NavMeshData = { settings, ...(baked ?? UNBAKED) };
    job.report({ scene: settings.scene, polygons: data.polygons.length });
    return { kind: 'navmesh', data: job.emit('.json', JSON.stringify(data)) };
  },
};

function readSettings(job: ImportJob): NavMeshSettings {
  const document = new JsonDocument(job.path, job.bytes, { collecting: true });
  const { $schema: _, version: __, ...given } = upgrade(document, MIGRATIONS.navmesh);
  const settings = document.check(NAV_MESH_SETTINGS, [], given);
  if (settings) {
    const { scene, maxSlope, stepHeight, height } = settings;
    const scenes = job.assetsOf('scene');
    if (!scene) document.note(['scene'], 'field-missing', 'missing.', 'Name the scene to bake.');
    else if (!scenes.includes(scene.name)) {
      const remedy = scenes.includes(`${scene.name}.scene.json`)
        ? 'Give this file a name or a folder of its own: two files that share a name both keep their extensions.'
        : scenes.length > 0
          ? suggest(scene.name, scenes)
          : 'Add a .scene.json file to content/.';
      document.note(['scene'], 'asset-unknown', `there is no scene "${scene.name}".`, remedy);
    }
    if (maxSlope > STEEPEST)
      document.note(
        ['maxSlope'],
        'value-out-of-range',
        `${maxSlope} is too steep.`,
        `Give radians, up to ${STEEPEST}: 45° is 0.785.`,
      );
    if (stepHeight >= height)
      document.note(
        ['stepHeight'],
        'value-out-of-range',
        `${stepHeight} is too high.`,
        `Give less than the height, ${height}.`,
      );
  }
  document.finish();
  const { scene, radius, height, cellSize, cellHeight } = settings!;
  // In whole millimetres, as the vertices are, so that the polygons' corners are exact.
  const whole = (length: number): number => Math.max(1, Math.ceil(length * 1000 - 1e-6)) / 1000;
  return {
    ...settings!,
    scene: scene!.name,
    cellSize: whole(cellSize ?? Math.max(radius / 3, height / 36)),
    cellHeight: whole(cellHeight ?? height / 36),
  };
}
