import type { VNode } from 'preact';
import type { Use } from '../../line/assets.ts';
import { grouped } from '../../line/grouped.ts';
import { counted } from './kinds.ts';

const MOST_SHOWN = 100;

/** A row for each file, since a scene may use an asset thousands of times. */
export function Uses(props: { label: string; uses: readonly Use[]; onPick?(file: string): void }): VNode {
  const groups = [...grouped(props.uses, ({ file, text, doubt }) => [file, text, doubt].join('\n')).values()];
  return (
    <ul class="asset-uses" aria-label={props.label}>
      {groups.slice(0, MOST_SHOWN).map((uses) => {
        const { file, line, text, doubt } = uses[0]!;
        const place = `${file.replace(/^content\//, '')}:${line}`;
        return (
          <li>
            <span class="row">
              {props.onPick && file.startsWith('content/') ? (
                <button type="button" class="ellipsis" title={place} onClick={() => props.onPick!(file)}>
                  {place}
                </button>
              ) : (
                <span class="ellipsis" title={place}>
                  {place}
                </span>
              )}
              {uses.length > 1 && <span class="muted">×{uses.length}</span>}
              <code class="ellipsis" title={text}>
                {text}
              </code>
            </span>
            {doubt && <small>{doubt}</small>}
          </li>
        );
      })}
      {groups.length > MOST_SHOWN && (
        <li class="muted">and {counted(groups.length - MOST_SHOWN, 'other')}</li>
      )}
    </ul>
  );
}
