import type { DataLayout } from '../../view/gpu/index.ts';
import type { Refuse } from './link.ts';
import type { Translator } from './naga.ts';
import type { Call } from './outline.ts';

const BY_HAND = 'Write it with shifts and masks.';
const PASS_IT_IN = 'Pass the number in a uniform.';
const FOUR_SAMPLES = 'Take the four samples one by one.';

/** Built-in functions that GLSL ES 3.00 lacks, most of which the translator lets through, with remedies. */
const MISSING_FUNCTIONS = new Map([
  ['textureGather', FOUR_SAMPLES],
  ['textureGatherCompare', FOUR_SAMPLES],
  ['textureNumLevels', PASS_IT_IN],
  ['countOneBits', BY_HAND],
  ['countLeadingZeros', BY_HAND],
  ['countTrailingZeros', BY_HAND],
  ['firstLeadingBit', BY_HAND],
  ['firstTrailingBit', BY_HAND],
  ['extractBits', BY_HAND],
  ['insertBits', BY_HAND],
  ['reverseBits', BY_HAND],
  ['pack4x8unorm', BY_HAND],
  ['pack4x8snorm', BY_HAND],
  ['unpack4xU8', BY_HAND],
  ['unpack4xI8', BY_HAND],
  ['dot4U8Packed', BY_HAND],
  ['dot4I8Packed', BY_HAND],
  ['ldexp', 'Multiply by exp2.'],
  ['frexp', 'Use log2 and exp2.'],
]);

/** Refuses a call to a built-in function that would not compile, or would not mean the same, on WebGL2. */
export function checkCall(call: Call, wgsl: string, translator: Translator, refuse: Refuse): void {
  const remedy = MISSING_FUNCTIONS.get(call.name);
  if (remedy) refuse(call.start, 'shader-unsupported', `WebGL2 has no ${call.name}.`, remedy);
  if (call.name !== 'select') return;

  // The translator does not tell types, but it rejects floor() of an integer and bool() of a vector.
  const accepts = (wrapper: string, start: number, end: number) =>
    !translator.faultIn(`${wgsl.slice(0, start)} ${wrapper}(${wgsl.slice(start, end)})${wgsl.slice(end)}`);
  const condition = call.arguments.at(-1)!;
  if (accepts('floor', call.start, call.end) || accepts('bool', condition.start, condition.end)) return;
  refuse(
    call.start,
    'shader-unsupported',
    'WebGL2 cannot select between integer or boolean vectors by a vector of conditions.',
    'Select each component by itself.',
  );
}

/** The name of the first part of a uniform that WebGL2's std140 rules put somewhere else than WGSL's. */
export function misplacedPart(name: string, layout: DataLayout): string | undefined {
  if (/^mat\dx2/.test(layout.type)) return name;
  if (layout.element) {
    return layout.stride === roundUp(sizeOf(layout.element), 16) ? misplacedPart(name, layout.element) : name;
  }
  let end = 0;
  for (const member of layout.members ?? []) {
    if (member.offset !== roundUp(end, alignmentOf(member))) return member.name;
    const inner = misplacedPart(member.name, member);
    if (inner) return inner;
    end = member.offset + sizeOf(member);
  }
  return undefined;
}

function sizeOf({ type, members, count = 0, stride = 0 }: DataLayout): number {
  const last = members?.at(-1);
  if (last) return roundUp(last.offset + sizeOf(last), 16);
  if (type === 'array') return count * stride;
  if (type.startsWith('mat')) return 16 * Number(type[3]);
  return type.startsWith('vec') ? 4 * Number(type[3]) : 4;
}

function alignmentOf({ type }: DataLayout): number {
  if (type.endsWith('32')) return 4;
  return type.startsWith('vec2') ? 8 : 16;
}

function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}
