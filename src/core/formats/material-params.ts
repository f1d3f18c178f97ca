import type { MaterialParam } from '../assets/index.ts';
import { suggest } from '../errors/index.ts';
import { describeValue } from '../schema/index.ts';
import type { Complaint } from './scene/mistakes.ts';

/** The names of a value's numbers, in order, for the types that have several. */
export const PARAM_PARTS: { readonly [Type in MaterialParam['type']]?: string } = {
  vec2: 'xy',
  vec3: 'xyz',
  vec4: 'xyzw',
  color: 'rgba',
};

/** Whether a value that `Material.params` has accepted suits a parameter of this type. */
export function fitsParam(type: MaterialParam['type'], value: unknown): boolean {
  if (type === 'image') return value === null || (value as { kind?: unknown }).kind === 'image';
  const parts = PARAM_PARTS[type];
  if (!parts) return typeof value === type;
  if (typeof value !== 'object' || value === null) return false;
  for (const part in value) {
    const isKnown = part.length === 1 && parts.includes(part);
    if (!isKnown || typeof value[part as keyof object] !== 'number') return false;
  }
  return true;
}

/** What is wrong with giving a custom material this value, if anything. */
export function paramComplaint(
  shader: string,
  params: readonly MaterialParam[],
  name: string,
  value: unknown,
): Complaint | undefined {
  const names = params.map((param) => param.name);
  const type = params[names.indexOf(name)]?.type;
  if (!type) {
    const remedy = names.length > 0 ? suggest(name, names) : 'Declare it in a struct named Params.';
    return { code: 'param-unknown', problem: `"${shader}" has no parameter "${name}".`, remedy };
  }
  if (fitsParam(type, value)) return undefined;
  const parts = PARAM_PARTS[type];
  return {
    code: 'param-invalid',
    problem: `"${name}" of "${shader}" can't be ${describeValue(value)}.`,
    remedy: `Give ${type === 'image' ? 'an' : 'a'} ${type}${parts ? `, as { ${parts.split('').join(', ')} }` : ''}.`,
  };
}
