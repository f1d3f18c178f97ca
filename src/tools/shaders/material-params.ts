import { suggest } from '../../core/errors/index.ts';
import { MOST_PARAM_TEXELS, SPARE_UNITS } from '../../core/assets/index.ts';
import type { CustomParam } from '../../view/materials/index.ts';
import type { Refuse } from './link.ts';
import { blank } from './outline.ts';

/** A member of a material's `Params`, with its type in the shader. */
export interface DeclaredParam extends CustomParam {
  readonly shaderType: string;
}

export interface ParamsStruct {
  readonly params: readonly DeclaredParam[];
  readonly texels: number;
  /** Where the attributes that aren't WGSL's lie. */
  readonly attributes: readonly { start: number; end: number }[];
}

const TYPES: Readonly<Record<string, readonly [CustomParam['type'], numbers: number]>> = {
  f32: ['number', 1],
  i32: ['number', 1],
  u32: ['number', 1],
  bool: ['boolean', 1],
  vec2f: ['vec2', 2],
  vec3f: ['vec3', 3],
  vec4f: ['vec4', 4],
  Image: ['image', 0],
};
const ATTRIBUTES = ['initial', 'color'];
const ATTRIBUTE = /@(\w+)\s*(?:\(((?:[^()]|\([^()]*\))*)\))?/g;
const MEMBER = new RegExp(
  String.raw`((?:${ATTRIBUTE.source}\s*)*)(?<name>[\p{L}\w]+)\s*:\s*(?<type>[^,]*)`,
  'gu',
);

/** The text with spaces in place of its comments. */
export function withoutComments(text: string): string {
  let code = text;
  let depth = 0;
  let start = 0;
  const marks = /\/\*|\*\/|\/\//g;
  for (let mark; (mark = marks.exec(text));) {
    if (mark[0] === '/*' && depth++ === 0) start = mark.index;
    else if (mark[0] === '*/' && depth > 0 && --depth === 0)
      code = blank(code, { start, end: marks.lastIndex });
    else if (mark[0] === '//' && depth === 0) {
      marks.lastIndex = `${text}\n`.indexOf('\n', mark.index);
      code = blank(code, { start: mark.index, end: marks.lastIndex });
    }
  }
  return code;
}

/** Reads `struct Params` from code that has no comments, and gives each member its place in a record. */
export function readParams(code: string, refuse: Refuse): ParamsStruct | undefined {
  const struct = /(\bstruct\s+Params\s*\{)([^}]*)\}/.exec(code);
  if (!struct) return undefined;
  const params: DeclaredParam[] = [];
  const attributes: { start: number; end: number }[] = [];
  let words = 0;
  let images = 0;
  for (const member of struct[2]!.matchAll(MEMBER)) {
    const start = struct.index + struct[1]!.length + member.index;
    const name = member.groups!.name!;
    const reject = (problem: string, remedy: string): never =>
      refuse(start + member[1]!.length, 'material-param', `The parameter "${name}" ${problem}.`, remedy);
    const shaderType = member.groups!.type!.trim().replace(/^(vec\d)\s*<\s*f32\s*>$/, '$1f');
    if (shaderType.includes('=')) reject('has a value after its type', 'Put @initial(…) before its name.');
    if (!Object.hasOwn(TYPES, shaderType))
      reject(`is of type ${shaderType}`, `Use one of ${Object.keys(TYPES).join(', ')}.`);
    if (name in Object.prototype) reject('has a name that JavaScript keeps for itself', 'Choose another.');
    const [plainType, count] = TYPES[shaderType]!;

    const marks = new Map(Array.from(member[1]!.matchAll(ATTRIBUTE), (mark) => [mark[1]!, mark[2] ?? '']));
    const stray = [...marks.keys()].find((mark) => !ATTRIBUTES.includes(mark));
    if (stray) reject(`can't be @${stray}`, suggest(stray, ATTRIBUTES));
    const srgb = marks.has('color');
    if (srgb && count > 0 && count < 3) reject("can't be a @color", 'Make it a vec3f, a vec4f or an Image.');
    if (marks.get('color')) reject('has a value in @color', 'Put it in @initial(…).');
    const type = srgb && count > 0 ? 'color' : plainType;
    const initial = initialOf(marks.get('initial'), type, count, reject);
    attributes.push({ start, end: start + member[1]!.length });

    // No value straddles two texels.
    if ((words % 4) + count > 4) words += 4 - (words % 4);
    params.push({ name, type, at: count > 0 ? words : images++, initial, srgb, shaderType });
    words += count;
    if (images > SPARE_UNITS) reject(`is image number ${images}`, `Use at most ${SPARE_UNITS}.`);
    if (words > MOST_PARAM_TEXELS * 4)
      reject("doesn't fit", `Keep to ${MOST_PARAM_TEXELS * 4} numbers in all, and put more in an image.`);
  }
  return { params, texels: Math.ceil(words / 4), attributes };
}

function initialOf(
  given: string | undefined,
  type: CustomParam['type'],
  count: number,
  reject: (problem: string, remedy: string) => never,
): number[] {
  const filled = (value: number): number[] => Array.from({ length: count }, () => value);
  if (given === undefined) return filled(type === 'color' ? 1 : 0);
  const text = given.trim();
  const refuse = (remedy: string): never => reject(`can't start as "${text}"`, remedy);
  if (type === 'image') refuse('Remove @initial: an image is white until one is given.');
  if (type === 'boolean')
    return /^(?:true|false)$/.test(text) ? [Number(text === 'true')] : refuse('Give true or false.');
  if (type === 'color' && /^0x[\da-f]{6}$/i.test(text))
    return [...[16, 8, 0].map((shift) => ((Number(text) >> shift) & 255) / 255), 1].slice(0, count);
  const numbers = text.split(',').map((part) => Number(part.trim().replace(/(?<=^[^x]+)[fiu]$/, '') || NaN));
  if (numbers.every(Number.isFinite)) {
    if (type === 'color' && numbers.length === 3) numbers.push(1);
    if (numbers.length === 1) return filled(numbers[0]!);
    if (numbers.length === count || (type === 'color' && numbers.length === 4))
      return numbers.slice(0, count);
  }
  const plain = count === 1 ? 'a plain number' : `one plain number or ${count}`;
  return refuse(`Give ${plain}${type === 'color' ? ', or 0xrrggbb' : ''}.`);
}
