import { DEVELOPMENT } from '#mode';
import { fail } from '../../../core/errors/index.ts';
import { UiNode, type Child } from '../node.ts';
import { label } from '../nodes.ts';
import type { PartName } from '../parts.ts';
import type { Bound, Props, TextContent } from '../props.ts';

type Variant = 'primary' | 'danger' | 'quiet' | undefined;

const partOf = (variant: Variant): PartName => (variant ? `${variant}Button` : 'button');

/** A node's props, and which of the theme's buttons a `button` looks like. */
export interface ButtonProps extends Props {
  readonly variant?: Bound<Variant>;
}

/** Calls `onActivate` on a click, a tap, Enter, Space or a pad's south button. One that holds no text needs a `label`. */
export function button(
  content: Bound<string> | UiNode | readonly Child[],
  onActivate: (node: UiNode) => void,
  { variant, ...props }: ButtonProps = {},
): UiNode {
  if (DEVELOPMENT && typeof onActivate !== 'function')
    fail('ui-handler', 'A button needs a function to call.', 'Write button(text, () => { … }, props).');
  const inside = typeof content === 'function' ? label(content as Bound<TextContent>) : content;
  const part = typeof variant === 'function' ? (node: UiNode) => partOf(variant(node)) : partOf(variant);
  return new UiNode({ part, role: 'button', onActivate, ...props }, inside);
}
