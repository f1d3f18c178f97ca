import type { MapPoint, MapProperties } from '../../../../core/formats/index.ts';
import type { Json } from '../../../../core/schema/index.ts';
import type { Fields } from '../fields.ts';
import type { Definitions } from './definitions.ts';

/** The grid on which a point field counts cells. */
export interface PointGrid extends MapPoint {
  readonly size: number;
}

/** A pair that LDtk writes as `[x, y]`, with Y down. */
export function pairOf(holder: Fields, key: string): [x: number, y: number] {
  const pair = holder.child(key);
  return [pair.number('0'), pair.number('1')];
}

/** The fields of an entity or a level. */
export function readFieldValues(definitions: Definitions, holder: Fields, grid: PointGrid): MapProperties {
  const { map } = definitions;
  const valueOf = (type: string, from: Fields, key: string): Json => {
    map.spend('objects, points and properties', 1);
    if (!from.has(key)) return null;
    switch (type) {
      case 'Int':
      case 'Float':
        return from.quantity(key);
      case 'Bool':
        return from.flag(key);
      case 'Color':
        return from.color(key) ?? null;
      case 'FilePath':
        return map.file(from, key, map.job.path);
      case 'Tile':
        return { ...definitions.rectangle(from.child(key)) };
      case 'Point': {
        const point = from.child(key);
        const [column, row] = [point.number('cx'), point.number('cy')];
        return { x: grid.x + (column + 0.5) * grid.size, y: grid.y - (row + 0.5) * grid.size };
      }
      case 'EntityRef': {
        const target = from.child(key);
        const level = definitions.levelNames.get(target.text('levelIid', ''));
        return level === undefined ? null : { object: target.text('entityIid'), level };
      }
      default:
        return from.text(key);
    }
  };
  return Object.fromEntries(
    holder.children('fieldInstances').map((field) => {
      const type = field.text('__type');
      const item = /^Array<(.*)>$/.exec(type)?.[1];
      const value = item
        ? field.each('__value', (list, at) => valueOf(item, list, at))
        : valueOf(type, field, '__value');
      return [field.text('__identifier'), value];
    }),
  );
}
