import type { VNode } from 'preact';
import { ICONS, type IconName } from './icons.ts';

/** A picture beside a name. Screen readers skip it. */
export function Icon({ name, size = 16 }: { name: IconName; size?: number }): VNode {
  // A plug-in's name may be unknown.
  const path: string = ICONS[name] ?? ICONS.plug;
  const isFilled = path.startsWith('*');
  return (
    <svg class="icon" width={size} height={size} viewBox="0 0 16 16" aria-hidden="true">
      <path
        d={isFilled ? path.slice(1) : path}
        fill={isFilled ? 'currentColor' : 'none'}
        stroke="currentColor"
        stroke-width={size > 24 ? 0.8 : 1.2}
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </svg>
  );
}
