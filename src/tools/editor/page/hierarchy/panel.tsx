import { useSignal, type ReadonlySignal } from '@preact/signals';
import type { HTMLAttributes, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { edits, type Placement, type Preview } from '../../../authoring/index.ts';
import { Button, classes, Empty, Icon, SearchField, Toolbar, VirtualList } from '../widgets/index.ts';
import { addMenu, placementOf } from './adding.ts';
import { canDrop, dropEdit, placementAt, zoneAt, type Zone } from './dropping.ts';
import { EntityRow, rowId, showRowMenu } from './entity-row.tsx';
import { onTreeKey } from './keys.ts';
import type { Origin } from './prefab-commands.ts';
import type { Tree } from './tree.ts';

/** How long a drag rests on a row before that expands. */
const LINGER_MS = 600;

interface Props {
  readonly tree: Tree;
  readonly origins: ReadonlySignal<ReadonlyMap<string, Origin>>;
}

export function HierarchyPanel({ tree, origins }: Props): VNode {
  const { editor, query } = tree;
  const preview = tree.editable.value;
  const origin = preview && origins.value.get(preview.path);
  const enterTree = (event: KeyboardEvent): void => {
    if ((event.target as Element).localName !== 'input' || !['ArrowDown', 'Enter'].includes(event.key))
      return;
    event.preventDefault();
    tree.chooseFirst();
    tree.focus();
  };
  return (
    <div class="column hierarchy" ref={(element) => void (tree.element = element)}>
      <Toolbar label="Hierarchy">
        <Button
          icon="add"
          label="Add"
          aria-haspopup="menu"
          disabled={!preview}
          onClick={(event) => editor.showMenu(event.currentTarget, addMenu(tree))}
        />
        <span class="hierarchy-search" title="By name, or by component as in has:light" onKeyDown={enterTree}>
          <SearchField label="Search entities" value={query.value} onInput={(text) => tree.search(text)} />
        </span>
        <Button icon="minus" label="Collapse all" onClick={() => tree.collapseAll()} />
      </Toolbar>
      {origin && (
        <button type="button" class="hierarchy-back" onClick={() => editor.run('prefab.back')}>
          <Icon name="left" size={14} />
          <span class="ellipsis">Back to {origin.document.slice(origin.document.lastIndexOf('/') + 1)}</span>
        </button>
      )}
      {editor.source.value ? (
        <EntityTree tree={tree} />
      ) : (
        <Empty icon="hierarchy" title="No scene is open">
          Open a scene or a prefab, or make one from the File menu.
        </Empty>
      )}
      {editor.source.value && !preview && <p class="hierarchy-note">The running game. Stop it to edit.</p>}
      {preview && <Faults tree={tree} preview={preview} />}
    </div>
  );
}

function EntityTree({ tree }: { readonly tree: Tree }): VNode {
  const { editor } = tree;
  void editor.sourceRevision.value;
  const [source, rows, cursor] = [editor.source.value!, tree.rows.value, tree.cursor.value];
  const current = cursor === undefined ? -1 : rows.indexOf(cursor);
  const { target, handlers } = useDropping(tree);
  const isOnRow = ({ target: element }: Event): boolean =>
    (element as Element).closest('[data-row]') !== null;
  const showMenu = (event: MouseEvent): void => {
    // The menu key sends this to the tree itself.
    const row = event.button === 2 ? null : tree.element?.querySelector(`#${rowId(current)}`);
    event.preventDefault();
    if (row) showRowMenu(tree, cursor!, row);
    else if (tree.editable.peek()) editor.showMenu(event, [...addMenu(tree), '-', 'entity.paste']);
  };
  return (
    <div class="hierarchy-body">
      <VirtualList
        role="tree"
        aria-label="Entities"
        aria-multiselectable
        aria-activedescendant={current < 0 ? undefined : rowId(current)}
        class={classes(target?.index === -1 && 'drop-into')}
        count={rows.count}
        reveal={current}
        recycles
        onKeyDown={(event) => onTreeKey(tree, event)}
        onClick={(event) => isOnRow(event) || editor.select([])}
        onContextMenu={showMenu}
        {...handlers}
        row={(index) => {
          const row = rows.at(index);
          const info = source.describe(row.path);
          const zone = target?.index === index ? target.zone : undefined;
          return (
            info && <EntityRow key={row.path} tree={tree} row={row} index={index} info={info} zone={zone} />
          );
        }}
      />
      {rows.count === 0 &&
        (tree.query.value.trim() ? (
          <Empty icon="search" title="Nothing matches">
            Search by name, or by component as in has:light.
          </Empty>
        ) : (
          <Empty icon="hierarchy" title="No entities yet">
            {tree.editable.value && 'Add one with +, or drag in an asset.'}
          </Empty>
        ))}
    </div>
  );
}

interface DropTarget {
  /** The row, or -1 for the space below them. */
  readonly index: number;
  readonly zone: Zone;
  readonly placement: Placement;
}

function useDropping(tree: Tree): {
  target: DropTarget | undefined;
  handlers: HTMLAttributes<HTMLDivElement>;
} {
  const { editor } = tree;
  const hovered = useSignal<DropTarget | undefined>(undefined);
  const target = editor.dragged.value && hovered.value;
  const lingering = target?.zone === 'into' ? target.placement.parent : undefined;
  useEffect(() => {
    if (typeof lingering !== 'string') return undefined;
    const timer = setTimeout(() => tree.expand([lingering], true), LINGER_MS);
    return () => clearTimeout(timer);
  }, [lingering]);

  const targetOf = (event: DragEvent): DropTarget | undefined => {
    const [preview, payload] = [tree.editable.peek(), editor.dragged.peek()];
    if (!preview || !payload) return undefined;
    const element = (event.target as Element).closest<HTMLElement>('[data-row]');
    const index = element ? Number(element.dataset.row) : -1;
    const box = element?.getBoundingClientRect();
    const zone = box ? zoneAt((event.clientY - box.top) / box.height) : 'into';
    const placement = placementAt(preview, element ? tree.rows.peek().at(index) : undefined, zone);
    return canDrop(preview, payload, placement) ? { index, zone, placement } : undefined;
  };
  const onDragOver = (event: DragEvent): void => {
    const [found, last] = [targetOf(event), hovered.peek()];
    if (found) event.preventDefault();
    if (found?.index !== last?.index || found?.zone !== last?.zone) hovered.value = found;
  };
  const handlers: HTMLAttributes<HTMLDivElement> = {
    onDragEnter: onDragOver,
    onDragOver,
    onDragLeave({ currentTarget, relatedTarget }) {
      if (!currentTarget.contains(relatedTarget as Node | null)) hovered.value = undefined;
    },
    onDrop(event) {
      const [found, payload] = [targetOf(event), editor.dragged.peek()!];
      hovered.value = undefined;
      if (!found) return;
      event.preventDefault();
      const placement = { ...placementOf(tree, found.placement.parent), ...found.placement };
      if (tree.perform((preview) => dropEdit(preview, payload, placement)) && placement.parent)
        tree.expand([placement.parent], true);
      tree.focus();
    },
  };
  return { target, handlers };
}

/** Says how many entities the game would refuse, and goes from one to the next. */
function Faults({ tree, preview }: { readonly tree: Tree; readonly preview: Preview }): VNode | null {
  const { editor } = tree;
  void editor.sourceRevision.value;
  const count = preview.faultCount;
  if (count === 0) return null;
  const showNext = (): void => {
    const paths = [...new Set(preview.problems().map(({ entity }) => entity))];
    const next = paths[(paths.indexOf(tree.cursor.peek()!) + 1) % paths.length]!;
    editor.select([preview.describe(next) ? next : next.split('/')[0]!]);
  };
  const mend = (): void => {
    if (!tree.perform(edits.mend)) editor.notify('No reference is broken. The inspector says what is wrong.');
  };
  return (
    <div class="hierarchy-note hierarchy-faults">
      <Button variant="quiet" icon="warning" title="Select the next" onClick={showNext}>
        {count === 1 ? '1 entity has a problem' : `${count} entities have problems`}
      </Button>
      <Button icon="link" label="Clear broken references" onClick={mend} />
    </div>
  );
}
