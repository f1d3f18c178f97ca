import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { assetNameOf, type EntitySource } from '../../../authoring/index.ts';
import type { Editor } from '../api.ts';
import { Dialog, Icon, openLayer, type IconName } from '../widgets/index.ts';
import { kindOfFile } from './file-names.ts';
import { bestMatches } from './fuzzy.ts';
import { isEnabled } from './menus.ts';
import { hintOf } from './shortcuts.ts';

const MOST_SHOWN = 50;

interface Offer {
  readonly title: string;
  readonly detail?: string;
  readonly icon?: IconName;
  readonly hint?: string;
  /** Searched, besides the title. */
  readonly also?: string;
  run(): unknown;
}

/** A query that starts with `>`, `/` or `@` finds only commands, files or entities. */
export function openPalette(editor: Editor, page: Document, query: string): void {
  openLayer(page.body, (close) => <Palette editor={editor} start={query} close={close} />);
}

function Palette({ editor, start, close }: { editor: Editor; start: string; close(): void }): VNode {
  const [query, setQuery] = useState(start);
  const [chosen, setChosen] = useState(0);
  const [files, setFiles] = useState<readonly string[]>([]);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const input = list.current!.parentElement!.querySelector('input')!;
    input.setSelectionRange(start.length, start.length);
    editor.server.call('project.documents').then(setFiles, () => {});
  }, []);
  // Listed once, since a scene may have a great many.
  const entities = useMemo(() => entityOffers(editor), []);
  const find = (text: string): Offer[] => offersFor(editor, files, entities, text);
  const offers = useMemo(() => find(query), [query, files]);
  useLayoutEffect(
    () => list.current!.children[chosen]?.scrollIntoView({ block: 'nearest' }),
    [chosen, offers],
  );

  function take(offer: Offer | undefined): void {
    if (!offer) return;
    close();
    Promise.resolve(offer.run()).catch(editor.report);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const typed = (event.target as HTMLInputElement).value;
    if (step) setChosen((chosen + step + offers.length) % offers.length || 0);
    else if (event.key === 'Enter' && !event.isComposing)
      take(typed === query ? offers[chosen] : find(typed)[0]);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog title="Command palette" class="palette" onCancel={close}>
      <input
        role="combobox"
        aria-label="Search commands, files and entities"
        aria-expanded="true"
        aria-controls="palette-offers"
        aria-activedescendant={offers.length > 0 ? `palette-offer-${chosen}` : undefined}
        placeholder="Search commands, files and entities"
        spellcheck={false}
        value={query}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          setQuery(event.currentTarget.value);
          setChosen(0);
        }}
      />
      <div
        ref={list}
        id="palette-offers"
        role="listbox"
        aria-label="Results"
        tabIndex={-1}
        hidden={offers.length === 0}
      >
        {offers.map((offer, index) => (
          <div
            id={`palette-offer-${index}`}
            class="menu-item"
            role="option"
            aria-selected={index === chosen}
            onPointerMove={() => setChosen(index)}
            onClick={() => take(offer)}
          >
            <span class="menu-mark">{offer.icon && <Icon name={offer.icon} size={14} />}</span>
            <span class="ellipsis">{offer.title}</span>
            <span class="grow ellipsis muted">{offer.detail}</span>
            {offer.hint && <kbd>{offer.hint}</kbd>}
          </div>
        ))}
      </div>
      <footer>
        {offers.length === 0 && (
          <span class="grow" role="status">
            Nothing matches.
          </span>
        )}
        <span>
          <code>&gt;</code> commands
        </span>
        <span>
          <code>/</code> files
        </span>
        <span>
          <code>@</code> entities
        </span>
      </footer>
    </Dialog>
  );
}

function offersFor(
  editor: Editor,
  files: readonly string[],
  entities: () => readonly Offer[],
  query: string,
): Offer[] {
  const [, only, text] = /^([>/@]?)(.*)$/s.exec(query)!;
  function* all(): Generator<Offer> {
    if (!only || only === '>') yield* commandOffers(editor);
    if (!only || only === '/') yield* fileOffers(editor, files);
    if (!only || only === '@') yield* entities();
  }
  return bestMatches(text!, all(), ({ title, also }) => (also ? `${title} ${also}` : title), MOST_SHOWN);
}

function commandOffers(editor: Editor): Offer[] {
  return editor.commands.value.filter(isEnabled).map((command) => {
    const { title, icon, menu, run } = command;
    return { title, icon, detail: menu?.replaceAll('/', ' › '), also: menu, hint: hintOf(command), run };
  });
}

function* fileOffers(editor: Editor, files: readonly string[]): Generator<Offer> {
  for (const path of files) {
    const kind = kindOfFile(path);
    yield { title: assetNameOf(path), detail: kind, icon: kind, run: () => editor.open(path) };
  }
  for (const [name, { kind }] of Object.entries(editor.project.peek()?.manifest.assets ?? {})) {
    if (kind === 'scene' || kind === 'prefab') continue;
    const run = (): void => {
      editor.selectedAsset.value = { name, kind };
      editor.showPanel('assets');
    };
    yield { title: name, detail: kind, icon: 'file', run };
  }
}

function entityOffers(editor: Editor): () => readonly Offer[] {
  const source = editor.source.peek();
  let offers: Offer[] | undefined;
  return () => (offers ??= source ? [...offersIn(editor, source)] : []);
}

function* offersIn(editor: Editor, source: EntitySource): Generator<Offer> {
  const paths = [...source.childrenOf(null)];
  for (const path of paths) {
    for (const child of source.childrenOf(path)) paths.push(child);
    const run = (): void => {
      editor.select([path]);
      editor.viewport.frame([path]);
    };
    const title = source.labelOf(path);
    yield { title, detail: title === path ? 'entity' : path, icon: 'entity', run };
  }
}
