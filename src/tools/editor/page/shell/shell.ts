import { computed, effect, signal, type ReadonlySignal, type Signal } from '@preact/signals';
import { messageOf, TickwrightError } from '../../../../core/errors/index.ts';
import type { Trouble } from '../../../../runtime/reload/index.ts';
import type { EntitySource, Workspace } from '../../../authoring/index.ts';
import type { ServerLine } from '../../line/index.ts';
import type { BarItem, Command, DragPayload, EditedProject, Editor, Panel } from '../api.ts';
import type { Card } from '../inspector/api.ts';
import { Player } from '../play/index.ts';
import { createViewport } from '../viewport/index.ts';
import { openMenu, type MenuEntry } from '../widgets/index.ts';
import type { Dock } from './dock.tsx';
import { isEnabled, itemOf } from './menus.ts';
import { Messages } from './messages.ts';
import { confirm, prompt } from './questions.tsx';
import { Registry } from './registry.ts';
import { commandsFor, keyContextOf } from './shortcuts.ts';
import { Tabs } from './tabs.ts';
import { Windows } from './windows.ts';

const DEEPEST_CAUSE = 8;

/** The state of the editor's frame. Plug-ins see only `editor`. */
export class Shell {
  readonly editor: Editor;
  readonly tabs: Tabs;
  readonly messages: Messages = new Messages();
  readonly windows: Windows = new Windows();
  readonly panels: Registry<Panel> = new Registry(({ id }) => id);
  readonly commands: Registry<Command> = new Registry(({ id }) => id);
  readonly barItems: Registry<BarItem> = new Registry(({ id }) => id);
  readonly project: Signal<EditedProject | undefined> = signal();
  readonly gameTroubles: Signal<readonly Trouble[]> = signal([]);
  readonly pluginTroubles: Signal<readonly Trouble[]> = signal([]);
  readonly line: Signal<'opening' | 'open' | 'lost'> = signal('opening');
  /** Whether the first document has been opened, or there is none. */
  readonly isReady: Signal<boolean> = signal(false);
  dock: Dock | undefined;

  constructor(workspace: Workspace, server: ServerLine) {
    const { messages, windows, commands } = this;
    const cards = new Registry<Card>(({ component }) => component);
    const dragged = signal<DragPayload>();
    const revision = signal(0);
    workspace.listen(() => void (revision.value = revision.peek() + 1));
    const tabs = (this.tabs = new Tabs(workspace, this.project, (error) => this.#report(error)));
    const source = computed(() => editor.play.source.value ?? tabs.preview.value);
    const sourceRevision = signal(0);

    const editor: Editor = (this.editor = {
      workspace,
      server,
      revision,
      source,
      sourceRevision,
      dragged,
      project: this.project,
      troubles: this.gameTroubles,
      document: tabs.active,
      preview: tabs.preview,
      selection: tabs.selection,
      selectedAsset: tabs.selectedAsset,
      log: messages.log,
      commands: commands.items,
      cards: cards.items,
      // These two are made from the rest, below.
      viewport: undefined!,
      play: undefined!,

      apply: ({ select, ...batch }) => {
        try {
          workspace.apply(batch);
        } catch (error) {
          this.#report(error);
          return false;
        }
        if (select) tabs.select(select);
        return true;
      },
      load: async (path) => void (await workspace.open(path)),
      open: (path) => tabs.open(path),
      select: (paths, how) => tabs.select(paths, how),
      startDrag(event, payload) {
        const names = payload.kind === 'assets' ? payload.assets.map(({ name }) => name) : payload.paths;
        event.dataTransfer?.setData(`application/x-tickwright-${payload.kind}`, JSON.stringify(names));
        dragged.value = payload;
        // On the element itself, which a virtual list may have taken out of the page by then.
        event.target!.addEventListener('dragend', () => (dragged.value = undefined), { once: true });
      },
      notify: (message, level) => messages.notify(message, level),
      report: (error) => this.#report(error),
      confirm: (question) => confirm(windows.focused, question),
      prompt: (question) => prompt(windows.focused, question),
      showMenu: (at, entries) =>
        void openMenu(
          at,
          entries.flatMap((entry) => this.#menuEntries(entry)),
        ),
      showPanel: (id) => this.dock?.show(id),
      run(id) {
        const command = commands.get(id);
        if (!command) messages.notify(`There is no command "${id}".`, 'error');
        else if (isEnabled(command)) command.run();
      },
      addPanel: this.panels.add,
      addCommand: commands.add,
      addBarItem: this.barItems.add,
      addCard: cards.add,
      addStyles: windows.addStyles,
      addGizmo: (gizmo) => editor.viewport.addGizmo(gizmo),
      addTool: (tool) => editor.viewport.addTool(tool),
    });
    Object.assign(editor, { play: new Player(editor) });
    Object.assign(editor, { viewport: createViewport(editor) });

    this.#followSource(source, sourceRevision);
    windows.each((page, lifetime) => {
      page.addEventListener('keydown', (event) => this.#onKey(event), { signal: lifetime });
      // The browser would leave the editor to show a file that was dropped beside its target.
      for (const type of ['dragover', 'drop'] as const)
        page.addEventListener(type, refuseFiles, { signal: lifetime });
    });
  }

  /** The exception as a trouble, with its place if that is in the project's code. */
  async locate(error: unknown): Promise<Trouble> {
    const message = messageOf(error);
    const stacks: string[] = [];
    for (let cause = error; cause instanceof Error && stacks.length < DEEPEST_CAUSE; cause = cause.cause)
      stacks.unshift(cause.stack ?? '');
    const place = await this.editor.server.call('project.locate', { message, stacks }).catch(() => undefined);
    return { message, ...place };
  }

  #report(error: unknown): void {
    this.messages.notify(messageOf(error), 'error');
    if (!(error instanceof TickwrightError)) console.error(error);
    void this.locate(error).then((trouble) => trouble.at && this.messages.locate(trouble));
  }

  #followSource(source: ReadonlySignal<EntitySource | undefined>, revision: Signal<number>): void {
    const { tabs } = this;
    const hear = (shown: EntitySource | undefined, mayHaveLost: boolean): void => {
      // What dies in play is back when play stops.
      if (shown && mayHaveLost && shown === tabs.preview.peek())
        tabs.keepSelected((path) => shown.entityOf(path) !== null);
      revision.value = revision.peek() + 1;
    };
    effect(() => {
      const shown = source.value;
      hear(shown, true);
      return shown?.subscribe(({ structural, paths }) => hear(shown, structural || !paths));
    });
  }

  #menuEntries(entry: MenuEntry | string): MenuEntry[] {
    if (typeof entry !== 'string' || entry === '-') return [entry as MenuEntry];
    const command = this.commands.get(entry);
    return command ? [itemOf(command)] : [];
  }

  #onKey(event: KeyboardEvent): void {
    const target = event.target as Element;
    if (
      event.defaultPrevented ||
      event.isComposing ||
      !event.key ||
      target.ownerDocument?.querySelector(':modal')
    )
      return;
    const meant = commandsFor(this.commands.items.value, event, keyContextOf(target));
    // With nothing to save, Control+S must still not save the web page.
    const command = meant.find(isEnabled);
    if (command || (meant.length > 0 && (event.ctrlKey || event.metaKey))) event.preventDefault();
    command?.run();
  }
}

function refuseFiles(event: DragEvent): void {
  if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = 'none';
}
