import {
  batch,
  computed,
  effect,
  signal,
  untracked,
  type ReadonlySignal,
  type Signal,
} from '@preact/signals';
import { messageOf } from '../../../../core/errors/index.ts';
import { maps, type Edit } from '../../../authoring/index.ts';
import type { Editor } from '../api.ts';
import { OpenMaps } from './open-maps.ts';
import { Pictures } from './pictures.ts';

export const TOOL = 'tiles';

export const MODES = {
  brush: { title: 'Brush', icon: 'brush', shortcut: 'B', step: 'Paint' },
  eraser: { title: 'Eraser', icon: 'eraser', shortcut: 'D', step: 'Erase' },
  rectangle: { title: 'Rectangle', icon: 'rectangle', shortcut: 'U', step: 'Paint a rectangle on' },
  line: { title: 'Line', icon: 'line', shortcut: 'L', step: 'Paint a line on' },
  fill: { title: 'Fill', icon: 'fill', shortcut: 'P', step: 'Fill' },
  picker: { title: 'Picker', icon: 'pipette', shortcut: 'I', step: '' },
} as const;

export type Mode = keyof typeof MODES;

/** The layer that strokes go to. */
export interface Target extends maps.PlacedMap {
  readonly layer: maps.FileLayer;
  /** That of its entity. */
  readonly path: string;
}

/** What the panel and the viewport's tool share. */
export class Painting {
  readonly editor: Editor;
  readonly maps: OpenMaps;
  readonly pictures: Pictures;
  readonly mode: Signal<Mode> = signal<Mode>('brush');
  /** The document's layers of every map. */
  readonly entities: ReadonlySignal<readonly maps.LayerEntity[]> = computed(() => {
    const preview = this.editor.preview.value;
    void this.editor.sourceRevision.value;
    return preview ? maps.layerEntities(preview) : [];
  });
  /** The entity of the latest tile layer to be selected, or else the front one. */
  readonly chosen: ReadonlySignal<maps.LayerEntity | undefined> = computed(() => {
    const layers = this.entities.value.filter(({ component }) => component === 'TileLayer');
    const sorted = layers.sort((a, b) => b.drawnOn - a.drawnOn);
    return sorted.find(({ path }) => path === this.#wanted.value) ?? sorted[0];
  });
  /** Text says why it can't be painted. Undefined while there is no map, or its file is on its way. */
  readonly target: ReadonlySignal<Target | string | undefined> = computed(() => this.#findTarget());
  readonly #wanted = signal<string | undefined>();
  /** By the map's name, since a tile's number means something only there. */
  readonly #brushes = signal<ReadonlyMap<string, maps.Brush>>(new Map());

  constructor(editor: Editor) {
    this.editor = editor;
    this.maps = new OpenMaps(editor);
    this.pictures = new Pictures(editor);
    effect(() => {
      const selected = editor.selection.value.at(-1);
      const layers = this.entities.value.filter(({ component }) => component === 'TileLayer');
      const isInside = this.chosen.peek()?.parent === selected;
      const layer =
        layers.find(({ path }) => path === selected) ??
        (!isInside && layers.findLast(({ parent }) => parent === selected));
      if (layer) this.#wanted.value = layer.path;
    });
    effect(() => {
      const name = this.chosen.value?.map;
      if (name !== undefined) void untracked(() => this.maps.open(name));
    });
  }

  /** Undefined unless it can be painted. */
  get ready(): Target | undefined {
    const target = this.target.value;
    return typeof target === 'object' && !this.editor.viewport.game.value ? target : undefined;
  }

  get isActive(): boolean {
    return this.editor.viewport.tool.value === TOOL;
  }

  get brush(): maps.Brush {
    const target = this.ready;
    const first =
      target && (target.file.tilesets[0]?.firstGid ?? 0) + (maps.tileIds(target.data.tilesets[0])[0] ?? 0);
    return this.#brushes.value.get(target?.name ?? '') ?? { columns: 1, rows: 1, gids: [first ?? 0] };
  }

  /** Takes up a brush, and a tool that paints with it. */
  hold(brush: maps.Brush): void {
    batch(() => {
      this.#brushes.value = new Map(this.#brushes.peek()).set(this.ready?.name ?? '', brush);
      const mode = this.mode.peek();
      this.use(mode === 'eraser' || mode === 'picker' ? 'brush' : mode);
    });
  }

  use(mode: Mode): void {
    this.mode.value = mode;
    this.editor.viewport.tool.value = TOOL;
  }

  /** On a hexagonal grid, the flag that swaps a tile's axes means something else. */
  canTurn(turn: maps.BrushTurn): boolean {
    const target = this.ready;
    return (
      target !== undefined &&
      (turn.startsWith('flip') || maps.gridOf(target.data).orientation !== 'hexagonal')
    );
  }

  /** Applies an edit of the target, and tells the user if it is refused. */
  edit(make: (target: Target) => Edit): boolean {
    try {
      return this.ready !== undefined && this.editor.apply(make(this.ready));
    } catch (error) {
      this.editor.notify(messageOf(error), 'error');
      return false;
    }
  }

  #findTarget(): Target | string | undefined {
    const chosen = this.chosen.value;
    const map = chosen && this.maps.byName.value.get(chosen.map);
    if (typeof map !== 'object') return map;
    const { map: name, parent, path } = chosen!;
    const entities = this.entities.value.filter((one) => one.map === name && one.parent === parent);
    const placed = { ...map, preview: this.editor.preview.value!, name, parent, entities };
    const layer = map.file.layers.find((one) => maps.entityFor({ ...placed, entities: [chosen!] }, one));
    if (layer) return { ...placed, layer, path };
    return `${map.file.path} no longer has the layer of ${placed.preview.labelOf(path)}. Delete that entity, or select another.`;
  }
}
