import type { VNode } from 'preact';
import { edits, type EntityInfo, type Preview } from '../../../authoring/index.ts';
import { classes, Icon, TextField, TreeRow, type IconName } from '../widgets/index.ts';
import { addMenu } from './adding.ts';
import type { Zone } from './dropping.ts';
import { prefabAt } from './prefab-commands.ts';
import type { Row } from './rows.ts';
import type { Tree } from './tree.ts';

/** The first that one of an entity's components matches gives its icon. */
const ICONS: readonly (readonly [RegExp, IconName])[] = [
  [/^Camera[23]$/, 'camera'],
  [/^DirectionalLight2?$/, 'sun'],
  [/^(?:Point|Spot)Light2?$/, 'light'],
  [/^AreaLight$/, 'panel'],
  [/^IrradianceVolume$/, 'probes'],
  [/^ReflectionProbe$/, 'mirror'],
  [/^Decal$/, 'decal'],
  [/^FogVolume$/, 'fog'],
  [/^(?:Mesh|Model)$/, 'model'],
  [/^(?:Sprite|ImageLayer)$/, 'image'],
  [/^Shape$/, 'rectangle'],
  [/^Text$/, 'text'],
  [/^TileLayer$/, 'tiles'],
  [/^(?:Sky|Environment|Fog|AmbientLight2)$/, 'world'],
  [/^Collider[23]$/, 'collider'],
  [/^Emitter$/, 'particles'],
  [/^Sound(?:Source|Listener)$/, 'sound'],
];

const MENU = [
  'entity.cut',
  'entity.copy',
  'entity.paste',
  'entity.pasteInto',
  'entity.duplicate',
  '-',
  'entity.rename',
  'entity.active',
  'entity.wrap',
  'entity.outdent',
  '-',
];
const INSTANCE_MENU = ['prefab.open', 'prefab.apply', 'prefab.revert', 'prefab.unpack'];

export interface EntityRowProps {
  readonly tree: Tree;
  readonly row: Row;
  readonly index: number;
  readonly info: EntityInfo;
  /** Where a drag would land on it. */
  readonly zone: Zone | undefined;
}

export function rowId(index: number): string {
  return `hierarchy-row-${index}`;
}

export function EntityRow({ tree, row, index, info, zone }: EntityRowProps): VNode {
  const { editor } = tree;
  const { path, label, prefab, inner, group } = info;
  const [source, preview] = [editor.source.value!, tree.editable.value];
  const isRenaming = preview !== undefined && tree.renaming.value === path;
  const parent = source.parentOf(path);
  const startsGroup = group !== '' && (parent === null || source.describe(parent)?.group !== group);
  const problems = preview?.problems(path) ?? [];
  return (
    <TreeRow
      id={rowId(index)}
      data-row={index}
      aria-label={label}
      aria-posinset={source.indexOf(path) + 1}
      aria-setsize={source.childrenOf(parent).length}
      class={classes(
        'hierarchy-row',
        prefab !== undefined && 'instance',
        inner && 'inner',
        (!info.awake || row.passing) && 'faint',
        zone && `drop-${zone}`,
      )}
      depth={row.depth}
      expanded={row.expanded}
      selected={tree.selected.value.has(path)}
      icon={prefab === undefined ? iconOf(info) : 'prefab'}
      draggable={preview !== undefined && !isRenaming}
      onToggle={(event) => tree.expand([path], !row.expanded, event.altKey)}
      onClick={(event) => {
        if (!isRenaming) tree.choose(path, { range: event.shiftKey, toggle: event.ctrlKey || event.metaKey });
      }}
      onDblClick={() => isRenaming || editor.viewport.frame([path])}
      onDragStart={(event) => editor.startDrag(event, { kind: 'entities', paths: tree.along(path) })}
      onContextMenu={(event) => {
        event.stopPropagation();
        if (!isRenaming) showRowMenu(tree, path, event);
      }}
    >
      {isRenaming ? (
        <TextField
          label="Name"
          class="grow"
          value={label}
          autoFocus
          onCommit={(name) => tree.perform((latest) => edits.rename(latest, path, name.trim()))}
          onDone={() => tree.endRenaming()}
        />
      ) : (
        <span class="hierarchy-label ellipsis" title={prefab && `An instance of ${prefab}`}>
          {label}
        </span>
      )}
      {inner && preview?.authoredOf(path) && <span class="hierarchy-dot" title="It has overrides" />}
      {startsGroup && (
        <span class="hierarchy-group ellipsis" title={`It waits in the spawn group ${group}`}>
          {group}
        </span>
      )}
      {problems.length > 0 && (
        <span class="hierarchy-warning" title={problems.map(({ problem }) => problem).join('\n')}>
          <Icon name="warning" size={13} />
        </span>
      )}
      {preview && !isRenaming && <RowButtons tree={tree} preview={preview} info={info} />}
    </TreeRow>
  );
}

function RowButtons({ tree, preview, info }: { tree: Tree; preview: Preview; info: EntityInfo }): VNode {
  const { path, label, active, prefab } = info;
  const button = (name: string, icon: IconName, run: () => void, more?: string | false): VNode => (
    <button
      type="button"
      tabIndex={-1}
      class={classes('hierarchy-button', more)}
      aria-label={`${name} ${label}`}
      title={`${name} ${label}`}
      // The tree keeps the focus, and its row stays unselected.
      onMouseDown={(event) => event.preventDefault()}
      onDblClick={(event) => event.stopPropagation()}
      onClick={(event) => {
        event.stopPropagation();
        run();
      }}
    >
      <Icon name={icon} size={14} />
    </button>
  );
  const open = (): void => {
    tree.editor.select([path]);
    tree.editor.run('prefab.open');
  };
  const toggle = (): void =>
    void tree.perform((latest) => edits.setActive(latest, tree.along(path), !active));
  return (
    <span class="hierarchy-buttons">
      {prefab !== undefined && prefabAt(preview, path) && button('Open the prefab of', 'right', open)}
      {button(active ? 'Deactivate' : 'Activate', active ? 'eye' : 'eyeOff', toggle, !active && 'lasting')}
    </span>
  );
}

export function showRowMenu(tree: Tree, path: string, at: MouseEvent | Element): void {
  const { editor } = tree;
  if (!tree.selected.peek().has(path)) editor.select([path]);
  const frame = { title: 'Show in the viewport', icon: 'focus', run: () => editor.viewport.frame() } as const;
  const info = tree.editable.peek()?.describe(path);
  if (!info) return editor.showMenu(at, [frame]);
  editor.showMenu(at, [
    { title: 'Add a child', icon: 'add', items: addMenu(tree, path) },
    frame,
    '-',
    ...MENU,
    'prefab.create',
    ...(info.inner || info.prefab !== undefined ? INSTANCE_MENU : []),
    '-',
    'entity.delete',
  ]);
}

function iconOf({ components }: EntityInfo): IconName {
  return ICONS.find(([pattern]) => components.some((name) => pattern.test(name)))?.[1] ?? 'entity';
}
