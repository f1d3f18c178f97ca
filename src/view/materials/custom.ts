import type { MaterialParam } from '../../core/assets/index.ts';
import { fitsParam, PARAM_PARTS } from '../../core/formats/index.ts';
import { Color } from '../../core/math/index.ts';
import type { CompiledShader } from '../gpu/index.ts';
import type { Draft } from './draft.ts';

/** A cooked `.material.wesl` file. */
export interface CustomMaterial {
  /** The root shader, with the game's functions in it. `gated` is the same with effects' gates. */
  readonly shader: CompiledShader & { readonly gated?: CompiledShader };
  readonly params: readonly CustomParam[];
  /** How many texels their numbers take. */
  readonly texels: number;
  /** It has a vertex function. */
  readonly displaces: boolean;
  readonly discards: boolean;
  readonly readsTime: boolean;
  /** It may set these layers, so its pipelines always have them. */
  readonly clearcoat: boolean;
  readonly sheen: boolean;
}

export interface CustomParam extends MaterialParam {
  /** Of numbers, the first one's place after the standard ones. Of an image, its place among the images. */
  readonly at: number;
  /** A colour's are sRGB. */
  readonly initial: readonly number[];
  /** Whether an image holds colours, or else data. */
  readonly srgb: boolean;
}

export type GivenParams = Readonly<Record<string, unknown>>;

/** The value, if it is of the right type. */
export function givenValue({ name, type }: CustomParam, given: GivenParams): unknown {
  const value = given[name];
  return value !== undefined && fitsParam(type, value) ? value : undefined;
}

/** Returns whether every given value had a use. */
export function writeParams(draft: Draft, { params, texels }: CustomMaterial, given: GivenParams): boolean {
  let unused = 0;
  for (const _ in given) unused++;
  draft.openParams(texels);
  for (const param of params) {
    const { type, at, initial } = param;
    const value = givenValue(param, given);
    if (value !== undefined) unused--;
    const parts = PARAM_PARTS[type];
    for (let i = 0; i < initial.length; i++) {
      const part = Number((parts ? (value as GivenParams | undefined)?.[parts[i]!] : value) ?? initial[i]);
      draft.setParam(at + i, type === 'color' && i < 3 ? Color.channelToLinear(part) : part);
    }
  }
  return unused === 0;
}
