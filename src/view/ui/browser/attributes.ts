import type { SemanticNode } from '../semantics.ts';

const RANGED = /^(?:slider|spinbutton|progressbar)$/;
/** These are named by what is written in them. */
const WRITTEN = /^(?:text|heading|button|switch|tab|option)$/;

export function idOf(prefix: string, { id }: Pick<SemanticNode, 'id'>): string {
  return `${prefix}-${id}`;
}

export function contentOf({ role, label, value }: SemanticNode): string {
  return WRITTEN.test(role) ? label : role === 'textbox' ? String(value ?? '') : '';
}

/** Each attribute that a node's element may have, undefined where it has not. */
export function attributesOf(
  node: SemanticNode,
  prefix: string,
): Record<string, string | number | boolean | undefined> {
  const { role, label } = node;
  const ranged = RANGED.test(role);
  const lead = role === 'dialog' ? node.children.filter((child) => child.role === 'text') : [];
  // A dialog must have a name, and its heading is the likeliest.
  const name = label || (role === 'dialog' ? firstLabel(node) : '');
  return {
    role: role === 'text' ? undefined : role,
    tabindex: node.focusable ? -1 : undefined,
    'aria-label': (!WRITTEN.test(role) && name) || undefined,
    'aria-description': node.description,
    'aria-describedby': lead.map((child) => idOf(prefix, child)).join(' ') || undefined,
    'aria-level': role === 'heading' ? 2 : undefined,
    'aria-checked': role === 'switch' ? !!node.checked : undefined,
    'aria-pressed': role === 'button' ? node.checked : undefined,
    'aria-selected': role === 'tab' || role === 'option' ? !!node.selected : undefined,
    'aria-valuenow': ranged ? node.value : undefined,
    'aria-valuemin': ranged ? node.min : undefined,
    'aria-valuemax': ranged ? node.max : undefined,
    'aria-valuetext': ranged ? node.valueText : undefined,
    'aria-posinset': node.position,
    'aria-setsize': node.setSize,
    'aria-disabled': node.disabled || undefined,
    'aria-live': node.live ? 'polite' : undefined,
    'aria-atomic': node.live || undefined,
  };
}

function firstLabel(node: SemanticNode): string {
  const all = (around: SemanticNode): SemanticNode[] =>
    around.children.flatMap((child) => [child, ...all(child)]);
  const inside = all(node).filter(({ label }) => label);
  return (inside.find(({ role }) => role === 'heading') ?? inside[0])?.label ?? '';
}
