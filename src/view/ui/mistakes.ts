import { suggest } from '../../core/errors/index.ts';
import { FlexBox } from './flex.ts';
import { Fragment } from './fragment.ts';

const ALIGNS = ['start', 'center', 'end', 'stretch'];
const CHOICES: Readonly<Record<string, readonly string[]>> = {
  flow: ['row', 'column'],
  align: ALIGNS,
  alignSelf: ALIGNS,
  justify: ['start', 'center', 'end', 'between', 'around', 'evenly'],
  anchor: [
    'topLeft',
    'top',
    'topRight',
    'left',
    'center',
    'right',
    'bottomLeft',
    'bottom',
    'bottomRight',
    'fill',
  ],
  textAlign: ['start', 'center', 'end'],
};
const LENGTH = /^(?:width|height|(?:min|max)(?:Width|Height)|basis|left|top|right|bottom)$/;
const SIDES = /^(?:padding|margin|slice)$/;

/** What is wrong with a prop, and the remedy. Only development builds ask. */
export function mistakeIn(key: string, value: unknown): [problem: string, remedy: string] | undefined {
  if (key === 'text' && [value].flat().some((one) => one instanceof FlexBox || one instanceof Fragment))
    return [
      'A function among the children gave a node, and can give only text.',
      'For nodes that come and go, use when(condition, make) or match(value, make).',
    ];
  const remedy = value === undefined || value === null || value === false ? undefined : remedyFor(key, value);
  return remedy ? [`The UI's "${key}" can't be ${JSON.stringify(value)}.`, remedy] : undefined;
}

function remedyFor(key: string, value: unknown): string | undefined {
  const choices = Object.hasOwn(CHOICES, key) ? CHOICES[key] : undefined;
  if (choices && !choices.includes(value as string))
    return suggest(String(value).replace(/^(?:space|flex)-/, ''), choices);
  if (key === 'image' && typeof value !== 'object')
    return "Give a handle from '#content', as in image(content.logo).";
  if (typeof value === 'number') return undefined;
  if (
    LENGTH.test(key) &&
    !(typeof value === 'string' && Number.isFinite(+value.slice(0, -1)) && value.endsWith('%'))
  )
    return "Give a number, as in 100, or a share, as in '50%'.";
  if (SIDES.test(key) && !(Array.isArray(value) && (value.length === 2 || value.length === 4)))
    return 'Give a number, [vertical, horizontal] or [top, right, bottom, left].';
  return undefined;
}
