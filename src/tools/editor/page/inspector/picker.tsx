import type { VNode } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { bestMatches } from '../shell/fuzzy.ts';
import { Icon, openLayer, ROW_HEIGHT, VirtualList, type IconName } from '../widgets/index.ts';
import { titleOf } from './form/field.ts';

const WIDTH = 280;
const MOST_ROWS = 12;
const MOST_MATCHES = 200;

export interface Option<Value> {
  readonly value: Value;
  readonly title: string;
  readonly icon?: IconName;
  /** Shown at the right, and searched too. */
  readonly hint?: string;
}

export interface PickerOptions<Value> {
  readonly label: string;
  readonly options: readonly Option<Value>[];
  readonly current?: Value;
  onPick(value: Value): void;
}

/** A searchable list that opens from an element. */
export function openPicker<Value>(anchor: Element, options: PickerOptions<Value>): void {
  const parent = anchor.closest('dialog, [role=main]') ?? anchor.ownerDocument.body;
  openLayer(parent, (close) => <Picker {...options} box={anchor.getBoundingClientRect()} close={close} />);
}

function Picker<Value>(props: PickerOptions<Value> & { box: DOMRect; close(): void }): VNode {
  const { label, options, box, close } = props;
  const id = useId();
  const root = useRef<HTMLDivElement>(null);
  const [search, setSearch] = useState('');
  const [active, setActive] = useState(() =>
    Math.max(
      0,
      options.findIndex(({ value }) => value === props.current),
    ),
  );
  const found = useMemo(() => {
    // Spelt out first, so that "light" starts a word of PointLight.
    const textOf = ({ title, hint = '' }: Option<Value>): string => `${titleOf(title)} ${title} ${hint}`;
    return search.trim() ? bestMatches(search, options, textOf, MOST_MATCHES) : options;
  }, [search]);
  useLayoutEffect(() => {
    const element = root.current!;
    const view = element.ownerDocument.defaultView!;
    const { height } = element.getBoundingClientRect();
    const width = Math.max(WIDTH, Math.min(box.width, 2 * WIDTH));
    const top = box.bottom + height + 6 > view.innerHeight ? box.top - height - 2 : box.bottom + 2;
    element.style.width = `${width}px`;
    element.style.left = `${Math.max(4, Math.min(box.left, view.innerWidth - width - 4))}px`;
    element.style.top = `${Math.max(4, top)}px`;
    element.querySelector('input')!.focus();
    const dismiss = ({ target }: Event): void => void (element.contains(target as Node) || close());
    view.addEventListener('pointerdown', dismiss, true);
    return () => view.removeEventListener('pointerdown', dismiss, true);
  }, []);

  function pick(option: Option<Value> | undefined): void {
    if (!option) return;
    close();
    props.onPick(option.value);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: MOST_ROWS, PageUp: -MOST_ROWS }[event.key];
    if (event.isComposing) return;
    if (step) setActive(Math.max(0, Math.min(active + step, found.length - 1)));
    else if (event.key === 'Enter') pick(found[active]);
    else if (event.key === 'Escape' || event.key === 'Tab') close();
    else return;
    event.preventDefault();
  }

  return (
    <div ref={root} class="form-picker" role="dialog" aria-label={label} onKeyDown={onKeyDown}>
      <span class="search">
        <Icon name="search" size={14} />
        <input
          type="text"
          role="combobox"
          aria-label="Search"
          aria-expanded
          aria-controls={id}
          aria-activedescendant={found[active] && `${id}-${active}`}
          placeholder="Search"
          spellcheck={false}
          onInput={(event) => {
            setSearch(event.currentTarget.value);
            setActive(0);
          }}
        />
      </span>
      <div
        class="column"
        style={{ height: `${Math.max(1, Math.min(found.length, MOST_ROWS)) * ROW_HEIGHT}px` }}
      >
        {found.length === 0 && <span class="muted form-picker-none">Nothing matches.</span>}
        <VirtualList
          id={id}
          role="listbox"
          aria-label={label}
          tabIndex={-1}
          count={found.length}
          reveal={active}
          row={(index) => {
            const { title, icon, hint } = found[index]!;
            return (
              <div
                key={index}
                id={`${id}-${index}`}
                class="tree-row"
                role="option"
                aria-label={title}
                aria-selected={index === active}
                onClick={() => pick(found[index])}
              >
                {icon && <Icon name={icon} size={14} />}
                <span class="grow ellipsis">{title}</span>
                {hint && <span class="muted ellipsis">{hint}</span>}
              </div>
            );
          }}
        />
      </div>
    </div>
  );
}
