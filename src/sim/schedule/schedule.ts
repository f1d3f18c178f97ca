import { fail, suggest } from '../../core/errors/index.ts';
import { flatten, type System, type Systems } from './system.ts';

export const DEFAULT_STAGES: readonly string[] = ['early', 'update', 'late'];

/** Systems in the order that they run: by stage, and within one as they were listed. */
export function schedule(systems: Systems, stages: readonly string[]): System[] {
  const all = flatten(systems);
  const names = new Set<string>();
  for (const { name, stage = 'update' } of all) {
    if (names.has(name)) fail('name-taken', `Two systems are named "${name}".`, 'Rename one of them.');
    names.add(name);
    if (!stages.includes(stage)) {
      fail(
        'stage-unknown',
        `The system "${name}" is in the unknown stage "${stage}".`,
        suggest(stage, stages),
      );
    }
  }
  const position = ({ stage = 'update' }: System): number => stages.indexOf(stage);
  return all.sort((a, b) => position(a) - position(b));
}
