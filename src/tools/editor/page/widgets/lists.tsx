import type { ComponentChildren, HTMLAttributes, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { classes } from './controls.tsx';
import { Icon } from './icon.tsx';
import type { IconName } from './icons.ts';

/** In pixels, as `--row` is. */
export const ROW_HEIGHT = 24;
const INDENT = 14;
const SPARE_ROWS = 6;

export interface VirtualListProps extends Omit<HTMLAttributes<HTMLDivElement>, 'children'> {
  readonly count: number;
  readonly rowHeight?: number;
  /** A row to scroll into view, each time that this changes. */
  readonly reveal?: number;
  /** Gives one element, with a key. */
  row(index: number): ComponentChildren;
}

/** Renders only the rows in view. It fills a `column`, and takes a role, a name and handlers as a `div` does. */
export function VirtualList(props: VirtualListProps): VNode {
  const { count, rowHeight = ROW_HEIGHT, reveal, row, class: more, ...rest } = props;
  const list = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const element = list.current!;
    const measure = (): void => {
      // An observer falls silent while its own window is hidden, so the screen's height is the bound that holds.
      setHeight(element.ownerDocument === document ? element.clientHeight : screen.height);
      setTop(element.scrollTop);
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure);
    measure();
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (reveal === undefined || reveal < 0) return;
    const element = list.current!;
    const least = (reveal + 1) * rowHeight - element.clientHeight;
    element.scrollTop = Math.min(reveal * rowHeight, Math.max(element.scrollTop, least));
    setTop(element.scrollTop);
  }, [reveal, height > 0]);

  const shown = Math.ceil(height / rowHeight) + 2 * SPARE_ROWS;
  const first = Math.max(0, Math.min(Math.floor(top / rowHeight) - SPARE_ROWS, count - shown));
  return (
    <div tabIndex={0} {...rest} ref={list} class={classes('virtual-list', more)}>
      <div role="none" style={{ height: `${count * rowHeight}px`, paddingTop: `${first * rowHeight}px` }}>
        {Array.from({ length: Math.min(shown, count - first) }, (_, offset) => row(first + offset))}
      </div>
    </div>
  );
}

export interface TreeRowProps extends Omit<HTMLAttributes<HTMLDivElement>, 'icon' | 'selected' | 'onToggle'> {
  /** 0 at the root. */
  readonly depth: number;
  /** Undefined for a leaf. */
  readonly expanded?: boolean;
  readonly selected?: boolean;
  readonly icon?: IconName;
  onToggle?(event: MouseEvent): void;
}

/** One `treeitem`. The tree around it handles the keys. */
export function TreeRow(props: TreeRowProps): VNode {
  const { depth, expanded, selected = false, icon, onToggle, children, class: more, ...rest } = props;
  const keep = (event: Event): void => void (expanded === undefined || event.stopPropagation());
  return (
    <div
      role="treeitem"
      aria-level={depth + 1}
      aria-expanded={expanded}
      aria-selected={selected}
      class={classes('tree-row', more)}
      style={{ paddingLeft: `${4 + depth * INDENT}px` }}
      {...rest}
    >
      <span
        class="twisty"
        onPointerDown={keep}
        onDblClick={keep}
        onClick={(event) => {
          keep(event);
          if (expanded !== undefined) onToggle?.(event);
        }}
      >
        {expanded !== undefined && <Icon name={expanded ? 'down' : 'right'} size={12} />}
      </span>
      {icon && <Icon name={icon} size={14} />}
      {children}
    </div>
  );
}
