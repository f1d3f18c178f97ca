import { computed, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { Vec3, type Vec2 } from '../../../../core/math/index.ts';
import type { Entity } from '../../../../core/schema/index.ts';
import { Box3 } from '../../../../core/spatial/index.ts';
import { Collider2, TileCollider } from '../../../../sim/collision/index.ts';
import { Joint2 } from '../../../../sim/physics/index.ts';
import { Transform2, Transform3 } from '../../../../sim/transform/index.ts';
import { layoutScreen, type ScreenLayout } from '../../../../view/cameras/index.ts';
import type { View } from '../../../../view/screens/index.ts';
import type { Preview } from '../../../authoring/index.ts';
import type { Editor, Remove } from '../api.ts';
import { Registry } from '../shell/registry.ts';
import type { Dimensions, DropTarget, Gizmo, ShownGame, Tool, Viewport } from './api.ts';
import { FLAT_HOME, framedFlat, framedSolid, SOLID_HOME } from './camera.ts';
import type { FlatCamera, SolidCamera } from './camera.ts';
import { Extents, withDescendants } from './extents.ts';
import type { Steps } from './handles.ts';
import { kept, settingsFrom, vantageFrom, type Settings, type Vantage } from './memory.ts';
import { markersOf, type Marker } from './markers.ts';
import { pickAt } from './picking.ts';
import type { SceneRenderer } from './renderer.ts';
import { cameraSight, flatProjectionOf, flatSight, type DeepSight } from './sight.ts';

/** Until the panel has been laid out. */
const FIRST_SIZE = { width: 800, height: 600 };
/** Framing a small sprite magnifies its pixels no more than this. */
const MOST_FRAMED_ZOOM = 8;
/** How much farther off a selection is framed in 3D, so that what surrounds it shows. */
const ROOM = 1.5;

const NOBODY: ReadonlySet<Entity> = new Set();

/** All that the viewport knows. It outlasts the panel, which may be closed. */
export class ViewportState implements Viewport {
  readonly editor: Editor;
  readonly tool: Signal<string> = signal('move');
  readonly game: Signal<ShownGame | undefined> = signal(undefined);
  readonly tools: Registry<Tool> = new Registry(({ id }) => id);
  readonly gizmos: Registry<Gizmo> = new Registry(({ id }) => id);
  readonly dropTargets: DropTarget[] = [];
  readonly screen: Signal<ScreenLayout> = signal(layoutScreen(undefined, FIRST_SIZE, FIRST_SIZE));
  /** The game's view, of which only the settings are used. */
  readonly look: Signal<View> = signal({});
  /** The panel's, while it is open. */
  readonly renderer: Signal<SceneRenderer | undefined> = signal(undefined);
  /** Rises for a change that no other signal tells of. */
  readonly staleness: Signal<number> = signal(0);
  /** Whether the 3D scene is path-traced. It isn't remembered, since it keeps the GPU busy. */
  readonly traces: Signal<boolean> = signal(false);
  /** How many paths each pixel has had. */
  readonly traced: Signal<number> = signal(0);
  /** The entity that an asset would be dropped on. */
  readonly aimedAt: Signal<string | undefined> = signal(undefined);
  readonly #stores = new Map<string, Signal<unknown>>();
  /** Flying round a running game leaves the document's camera where it was. */
  readonly #flying = signal<Vantage>({});

  /** It changes when the world gains or loses an entity or a component, and not with their values. */
  readonly #makeup = computed(() => {
    void this.editor.sourceRevision.value;
    return this.editor.source.value?.world.storage.structure;
  });

  readonly #world = computed(() => {
    void this.editor.sourceRevision.value;
    return this.editor.source.value?.world;
  });

  readonly dimensions: ReadonlySignal<Dimensions> = computed(() => {
    const chosen = this.#vantage.value.dimensions;
    if (chosen) return chosen;
    void this.#makeup.value;
    const world = this.#world.value;
    const lead = world ? world.count([Transform3]) - world.count([Transform2]) : 0;
    return lead > 0 || (lead === 0 && this.look.value.solids) ? '3d' : '2d';
  });

  /** The selected entities that exist. */
  readonly selected: ReadonlySignal<readonly Entity[]> = computed(() => {
    const { source, sourceRevision, selection } = this.editor;
    void sourceRevision.value;
    return selection.value.flatMap((path) => source.value?.entityOf(path) ?? []);
  });

  /** Those, with their descendants. */
  readonly highlighted: ReadonlySignal<ReadonlySet<Entity>> = computed(() => {
    const [source, aimedAt] = [this.editor.source.value, this.aimedAt.value];
    if (!source) return new Set();
    const roots = aimedAt === undefined ? this.selected.value : [source.entityOf(aimedAt) ?? []].flat();
    return withDescendants(source.world, roots);
  });

  /** Those, if the renderer has any to mark. In 2D it marks only colliders, so most choices need no new picture. */
  readonly outlined: ReadonlySignal<ReadonlySet<Entity>> = computed(() => {
    const [all, world] = [this.highlighted.value, this.#world.value];
    if (!world || this.dimensions.value === '3d' || world.count([Joint2]) > 0) return all;
    for (const entity of all) if (world.has(entity, Collider2) || world.has(entity, TileCollider)) return all;
    return NOBODY;
  });

  readonly markers: ReadonlySignal<readonly Marker[]> = computed(() => {
    const source = this.editor.source.value;
    void [this.#world.value, this.#makeup.value];
    return source && this.settings.icons ? markersOf(source, this.dimensions.value) : [];
  });

  readonly #sight = computed(() =>
    this.dimensions.value === '2d'
      ? flatSight(flatProjectionOf(this.flat, this.screen.value, this.pixelsPerUnit))
      : cameraSight(this.solid, this.screen.value),
  );

  constructor(editor: Editor) {
    this.editor = editor;
  }

  get sight(): DeepSight {
    return this.#sight.value;
  }

  get focus(): Vec3 {
    return this.dimensions.value === '2d'
      ? Vec3.create(this.flat.x, this.flat.y)
      : Vec3.copy(this.solid.target);
  }

  get flat(): FlatCamera {
    return this.#vantage.value.flat ?? { ...FLAT_HOME, scale: this.pixelsPerUnit };
  }

  get solid(): SolidCamera {
    return this.#vantage.value.solid ?? SOLID_HOME;
  }

  /** Whether the document has yet to be framed. */
  get isUnseen(): boolean {
    return !this.#vantage.value[this.dimensions.value === '2d' ? 'flat' : 'solid'];
  }

  get settings(): Settings {
    return this.#settings.value;
  }

  get canTrace(): boolean {
    return this.renderer.value?.device.capabilities.compute ?? false;
  }

  get pixelsPerUnit(): number {
    return this.look.value.pixelsPerUnit ?? 1;
  }

  get isPixelArt(): boolean {
    const { pixelArt, screen } = this.look.value;
    return pixelArt ?? screen?.scaling === 'integer';
  }

  get steps(): Steps {
    const { flatStep, solidStep, rotateStep, scaleStep } = this.settings;
    const move = this.dimensions.value === '3d' ? solidStep : flatStep || (this.pixelsPerUnit > 1 ? 1 : 16);
    return { move: move || 1, rotate: rotateStep, scale: scaleStep };
  }

  /** The preview, unless a game is running. */
  get editable(): Preview | undefined {
    const { preview, source } = this.editor;
    return !this.game.value && source.value === preview.value ? preview.value : undefined;
  }

  /** Good until the next change. */
  get extents(): Extents | undefined {
    const source = this.editor.source.value;
    return source && this.renderer.value?.extentsOf(source.world, this.sight);
  }

  set(changes: Partial<Settings>): void {
    this.#settings.value = { ...this.settings, ...changes };
  }

  moveTo(changes: Vantage): void {
    this.#vantage.value = { ...this.#vantage.value, ...changes };
  }

  /** Holding Control or Command does the opposite of the setting. */
  stepsFor({ mod }: { readonly mod: boolean }): Steps | undefined {
    return this.settings.snap === mod ? undefined : this.steps;
  }

  addTool(tool: Tool): Remove {
    const { id, title, icon, shortcut } = tool;
    const removals = [
      this.tools.add(tool),
      this.editor.addCommand({
        id: `viewport.tool.${id}`,
        title: `${title} tool`,
        icon,
        shortcut,
        checked: () => this.tool.value === id,
        run: () => (this.tool.value = id),
      }),
    ];
    return () => removals.forEach((remove) => remove());
  }

  addGizmo(gizmo: Gizmo): Remove {
    return this.gizmos.add(gizmo);
  }

  addDropTarget(target: DropTarget): Remove {
    const { dropTargets } = this;
    dropTargets.push(target);
    return () => void (dropTargets.includes(target) && dropTargets.splice(dropTargets.indexOf(target), 1));
  }

  frame(paths: readonly string[] = this.editor.selection.value): void {
    const { extents, sight } = this;
    const source = this.editor.source.value;
    if (!extents || !source) return;
    const chosen = extents.around(
      withDescendants(
        source.world,
        paths.flatMap((path) => source.entityOf(path) ?? []),
      ),
    );
    const box = Box3.isEmpty(chosen) ? extents.around(extents.all()) : chosen;
    const { flat, solid } = this;
    if (Box3.isEmpty(box)) this.moveTo(sight.dimensions === '2d' ? { flat } : { solid });
    else if (sight.dimensions === '3d')
      this.moveTo({ solid: framedSolid(solid, box, sight, box === chosen ? ROOM : 1) });
    else this.moveTo({ flat: framedFlat(flat, box, sight, this.#mostZoom(box)) });
  }

  async pick(screen: Readonly<Vec2>): Promise<string | undefined> {
    return (await pickAt(this, screen))?.path;
  }

  graphics(): SceneRenderer | undefined {
    return this.renderer.peek();
  }

  redraw(): void {
    this.staleness.value = this.staleness.peek() + 1;
  }

  /** A thing that is only a few pixels wide is in a game whose units aren't its images' pixels. */
  #mostZoom(box: Box3): number {
    const { x, y } = Box3.size(box);
    return Math.max(MOST_FRAMED_ZOOM * this.pixelsPerUnit, 100 / Math.max(x, y));
  }

  get #settings(): Signal<Settings> {
    return this.#store('settings', settingsFrom);
  }

  get #vantage(): Signal<Vantage> {
    if (this.game.value) return this.#flying;
    return this.#store(`view.${this.editor.document.value}`, vantageFrom);
  }

  #store<Value>(name: string, read: (stored: unknown) => Value): Signal<Value> {
    const key = `viewport.${this.editor.project.value?.id}.${name}`;
    if (!this.#stores.has(key)) this.#stores.set(key, kept(key, read));
    return this.#stores.get(key) as Signal<Value>;
  }
}
