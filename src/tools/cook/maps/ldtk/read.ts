import { UniqueNames, type LevelDraft, type MapDraft } from '../draft.ts';
import { parseJsonFields, type Fields } from '../fields.ts';
import type { MapJob } from '../map-job.ts';
import { Definitions } from './definitions.ts';
import { readLevel } from './level.ts';

export function readLdtk(map: MapJob): MapDraft {
  const project = parseJsonFields(map.job.path, map.job.bytes);
  if (!project.has('defs')) project.expected('defs', "an LDtk project's definitions");
  const definitions = new Definitions(map, project.child('defs'));
  // A project with one world keeps it at the top.
  const worlds = [project, ...project.children('worlds')];
  const names = nameLevels(worlds);
  worlds.forEach((world, at) =>
    world.children('levels').forEach((level, index) => {
      if (level.has('iid')) definitions.levelNames.set(level.text('iid'), names[at]![index]!);
    }),
  );

  const size = project.number('defaultGridSize', 16);
  const levels = worlds.flatMap((world, at) => {
    const layout = world.choice('worldLayout', ['Free', 'GridVania', 'LinearHorizontal', 'LinearVertical']);
    // Levels in a line have no position of their own, so each is put where the one before ends.
    const next = { x: 0, y: 0 };
    return world.children('levels').map((entry, index): LevelDraft => {
      const path =
        entry.has('externalRelPath') && !entry.has('layerInstances') && map.resolve(entry, 'externalRelPath');
      const source = path ? parseJsonFields(path, map.read(path)) : entry;
      const corner = layout.startsWith('Linear')
        ? next
        : { x: entry.number('worldX', 0), y: -entry.number('worldY', 0) };
      const level = readLevel(definitions, source, names[at]![index]!, { ...corner, size });
      if (layout === 'LinearHorizontal') next.x += level.width;
      else next.y -= level.height;
      return world === project ? level : { ...level, world: world.text('identifier') };
    });
  });
  return { levels, tilesets: definitions.tilesets, enums: definitions.enums };
}

/** By world. An identifier that several worlds use has the world's put before it. */
function nameLevels(worlds: readonly Fields[]): string[][] {
  const identifiers = worlds.map((world) =>
    world.children('levels').map((level) => level.text('identifier')),
  );
  const uses = new Map<string, number>();
  for (const identifier of identifiers.flat()) uses.set(identifier, (uses.get(identifier) ?? 0) + 1);
  const names = new UniqueNames();
  return identifiers.map((ofWorld, at) =>
    ofWorld.map((identifier) => {
      const shared = uses.get(identifier)! > 1 && worlds[at]!.has('identifier');
      return names.take(shared ? `${worlds[at]!.text('identifier')}/${identifier}` : identifier);
    }),
  );
}
