import type { ReadonlySignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { LEVEL_ICONS } from '../shell/frame.tsx';
import type { Message } from '../shell/messages.ts';
import type { Shell } from '../shell/shell.ts';
import { Button, Empty, Icon, SearchField, Toolbar, VirtualList } from '../widgets/index.ts';

const FILTERS = { error: 'Errors', warn: 'Warnings', info: 'Messages' } as const;

type Filter = keyof typeof FILTERS;

const filterOf = ({ level }: Message): Filter => (level === 'debug' ? 'info' : level);

/** The log, and after it what is wrong now, which stays until it is mended. */
export function linesOf({ messages, gameTroubles, pluginTroubles }: Shell): Message[] {
  const standing = [...gameTroubles.value, ...pluginTroubles.value].map((trouble, index): Message => ({
    ...trouble,
    id: -1 - index,
    level: 'error',
    count: 1,
    time: 0,
  }));
  return [...messages.all.value, ...standing];
}

export function ConsolePanel({
  lines,
  onClear,
}: {
  lines: ReadonlySignal<readonly Message[]>;
  onClear(): void;
}): VNode {
  const [search, setSearch] = useState('');
  const [hidden, setHidden] = useState<Partial<Record<Filter, boolean>>>({});
  const [chosenId, setChosenId] = useState<number>();
  const all = lines.value;
  const wanted = search.toLowerCase();
  const shown = all.filter(
    (line) => !hidden[filterOf(line)] && `${line.at ?? ''} ${line.message}`.toLowerCase().includes(wanted),
  );
  const index = shown.findIndex(({ id }) => id === chosenId);
  const detailed = shown[index] ?? shown.find(({ id }) => id < 0);

  function onKeyDown(event: KeyboardEvent): void {
    const from = index < 0 ? shown.length : index;
    const to = { ArrowUp: from - 1, ArrowDown: from + 1, Home: 0, End: shown.length - 1 }[event.key];
    if (to === undefined && event.key !== 'Escape') return;
    event.preventDefault();
    setChosenId(to === undefined ? undefined : (shown[to]?.id ?? chosenId));
  }

  return (
    <div class="column">
      <Toolbar label="Console">
        <Button icon="trash" label="Clear" onClick={onClear} />
        <SearchField label="Filter messages" value={search} onInput={setSearch} />
        {(Object.keys(FILTERS) as Filter[]).map((level) => (
          <Button
            variant="quiet"
            class="console-filter"
            icon={LEVEL_ICONS[level]}
            pressed={!hidden[level]}
            onClick={() => setHidden({ ...hidden, [level]: !hidden[level] })}
          >
            {FILTERS[level]} {all.filter((line) => filterOf(line) === level).length}
          </Button>
        ))}
      </Toolbar>
      {shown.length === 0 ? (
        <Empty title={all.length > 0 ? 'No message matches' : 'Nothing to report'}>
          {all.length === 0 && "The game's log, and mistakes in its code and content, appear here."}
        </Empty>
      ) : (
        <div class="console-body grow">
          <VirtualList
            role="listbox"
            aria-label="Messages"
            aria-activedescendant={index < 0 ? undefined : `message-${chosenId}`}
            count={shown.length}
            reveal={index < 0 ? shown.length - 1 : index}
            onKeyDown={onKeyDown}
            row={(at) => (
              <Line key={shown[at]!.id} line={shown[at]!} isChosen={at === index} onChoose={setChosenId} />
            )}
          />
          {detailed && (
            <pre class="console-details" role="group" aria-label="Details" tabIndex={0}>
              {[detailed.at, detailed.message, detailed.excerpt].filter(Boolean).join('\n\n')}
            </pre>
          )}
        </div>
      )}
    </div>
  );
}

function Line({
  line,
  isChosen,
  onChoose,
}: {
  line: Message;
  isChosen: boolean;
  onChoose(id?: number): void;
}): VNode {
  const { id, level, message, at, count, time } = line;
  return (
    <div
      id={`message-${id}`}
      class={`tree-row message ${level}`}
      role="option"
      aria-selected={isChosen}
      onClick={() => onChoose(isChosen ? undefined : id)}
    >
      <Icon name={LEVEL_ICONS[level]} size={14} />
      <span class="message-time">{time ? new Date(time).toTimeString().slice(0, 8) : 'now'}</span>
      <span class="grow ellipsis">{message}</span>
      {count > 1 && <span class="message-count">×{count}</span>}
      {at && <span class="muted">{at}</span>}
    </div>
  );
}
