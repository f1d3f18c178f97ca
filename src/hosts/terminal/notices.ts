import type { Size } from '../../view/cameras/index.ts';
import { widthOf, type Region } from '../../view/cells/index.ts';
import type { Online } from '../../view/features/index.ts';

export function askForRoom(screen: Region, { width, height }: Size): void {
  const lines = [
    'The window is too small.',
    `It is ${screen.width}×${screen.height}, and needs ${width}×${height}.`,
    'Ctrl+C quits.',
  ];
  const top = Math.max(0, (screen.height - lines.length) >> 1);
  screen.region(0, top, screen.width, screen.height - top).paragraph(lines.join('\n'), { align: 'center' });
}

/** Nothing while all is well. */
export function noticeOf(online: Online | undefined): string {
  if (online?.status === 'reconnecting') return 'Reconnecting…';
  return online?.problem ? `${online.problem.message} Ctrl+C quits.` : '';
}

/** In the bottom right corner, over the view. */
export function showBadge(screen: Region, text: string): void {
  if (!text) return;
  const badge = ` ${text} `;
  screen.write(Math.max(0, screen.width - widthOf(badge)), screen.height - 1, badge, {
    color: 'default',
    background: 'default',
    inverse: true,
  });
}
