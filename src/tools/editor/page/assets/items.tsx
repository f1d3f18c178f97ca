import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clamp } from '../../../../core/math/index.ts';
import { Button, classes, Empty, ROW_HEIGHT, VirtualList } from '../widgets/index.ts';
import { asking } from './changing.tsx';
import { NEW_KINDS } from './creating.ts';
import { dropInto } from './dropping.ts';
import { Item } from './item.tsx';
import { folderOf } from './kinds.ts';
import { TOP, type Library } from './library.ts';

/** In pixels. */
const TILE = { width: 88, height: 98 };
const MARGINS = 24;

export const NEW_MENU: readonly string[] = [
  ...NEW_KINDS.map((kind) => `assets.new.${kind}`),
  'tiles.new',
  'keyframes.new',
];
const ITEM_MENU = ['open', 'add', '-', 'rename', 'move', 'duplicate', 'copyName', '-', 'delete'].map((id) =>
  id === '-' ? id : `assets.${id}`,
);

/** The grid or the list. Only the rows in sight are in the page. */
export function Items({ library }: { library: Library }): VNode {
  const { editor } = library;
  const id = useId();
  const root = useRef<HTMLDivElement>(null);
  const anchor = useRef<string | undefined>(undefined);
  const [width, setWidth] = useState(0);
  const files = library.shown.value;
  const isList = library.isList.value;
  const selection = new Set(library.selection.value);
  const columns = isList ? 1 : Math.max(1, Math.floor((width - MARGINS) / TILE.width));
  const indexOf = (path?: string): number => files.findIndex((file) => file.path === path);
  const active = indexOf(library.selection.value.at(-1));
  const list = (): HTMLElement => root.current!.querySelector('[role=listbox]')!;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(root.current!.clientWidth));
    observer.observe(root.current!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(
    () => void (active < 0 && list().scrollTo(0, 0)),
    [library.folder.value, library.search.value],
  );
  const isRenaming = library.renaming.value !== undefined;
  useLayoutEffect(() => {
    if (!isRenaming) return undefined;
    return () => {
      const { activeElement, body } = list().ownerDocument;
      if (activeElement === body || list().contains(activeElement)) list().focus();
    };
  }, [isRenaming]);

  function choose(index: number, { shiftKey, ctrlKey, metaKey }: MouseEvent | KeyboardEvent): void {
    const { path } = files[index]!;
    const from = indexOf(anchor.current);
    if (shiftKey && from >= 0) {
      const range = files.slice(Math.min(from, index), Math.max(from, index) + 1).map((file) => file.path);
      return library.select(from > index ? range.reverse() : range);
    }
    anchor.current = path;
    const others = library.selected.peek().flatMap((file) => (file.path === path ? [] : file.path));
    library.select(!(ctrlKey || metaKey) ? [path] : selection.has(path) ? others : [...others, path]);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const { key, ctrlKey, metaKey } = event;
    const steps: Record<string, number> = {
      ArrowUp: -columns,
      ArrowDown: columns,
      ArrowLeft: -1,
      ArrowRight: 1,
      Home: -Infinity,
      End: Infinity,
    };
    if (key in steps && files.length > 0)
      choose(active < 0 && key !== 'End' ? 0 : clamp(active + steps[key]!, 0, files.length - 1), event);
    else if (key === 'Enter') editor.run('assets.open');
    else if (key === 'Backspace' && !metaKey) library.open(folderOf(library.folder.peek()) || TOP);
    else if (key === 'a' && (ctrlKey || metaKey)) library.select(files.map(({ path }) => path));
    else return;
    event.preventDefault();
  }

  const isOnItem = ({ target }: Event): boolean => (target as Element).closest('[role=option]') !== null;
  return (
    <div
      ref={root}
      class={classes('asset-items column grow', isList ? 'as-list' : 'as-grid')}
      onFocusIn={({ currentTarget }) => (asking.page = currentTarget.ownerDocument)}
      onContextMenu={(event) => {
        event.preventDefault();
        editor.showMenu(event, isOnItem(event) ? ITEM_MENU : [...NEW_MENU, '-', 'assets.import']);
      }}
      {...dropInto(library, library.folder.value)}
    >
      <VirtualList
        role="listbox"
        aria-label="Assets"
        aria-multiselectable
        aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
        count={Math.ceil(files.length / columns)}
        rowHeight={isList ? ROW_HEIGHT : TILE.height}
        reveal={Math.floor(active / columns)}
        onKeyDown={onKeyDown}
        onClick={(event) => isOnItem(event) || library.select([])}
        row={(row) => (
          <div
            key={row}
            role="none"
            class="asset-row"
            style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}
          >
            {files.slice(row * columns, (row + 1) * columns).map((file, column) => (
              <Item
                key={file.path}
                id={`${id}-${row * columns + column}`}
                library={library}
                file={file}
                isSelected={selection.has(file.path)}
                onChoose={(event) => choose(row * columns + column, event)}
              />
            ))}
          </div>
        )}
      />
      {files.length === 0 && <Nothing library={library} />}
    </div>
  );
}

function Nothing({ library }: { library: Library }): VNode {
  const failure = library.failure.value;
  if (failure) return <Empty title="The assets can't be listed">{failure}</Empty>;
  if (!library.files.value) return <></>;
  if (library.isSearching.value) return <Empty icon="search" title="Nothing matches" />;
  return (
    <Empty icon="import" title="Drop models, images, sounds or maps here">
      <Button onClick={() => library.editor.run('assets.import')}>Choose files…</Button>
    </Empty>
  );
}
