import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { openMenu } from '../widgets/index.ts';
import { menuAt, menuNames } from './menus.ts';
import type { Shell } from './shell.ts';

export function MenuBar({ shell }: { shell: Shell }): VNode {
  const bar = useRef<HTMLDivElement>(null);
  const close = useRef<(() => void) | undefined>(undefined);
  const [shown, setShown] = useState<string>();
  const names = menuNames(shell.commands.items.value);
  const buttonAt = (index: number): HTMLElement =>
    [...bar.current!.children].at(index % names.length) as HTMLElement;

  function open(index: number): void {
    const name = names.at(index % names.length)!;
    close.current?.();
    setShown(name);
    close.current = openMenu(buttonAt(index), menuAt(shell.commands.items.value, name), {
      label: name,
      onClose: () => setShown((latest) => (latest === name ? undefined : latest)),
      onSideways: (step) => open(names.indexOf(name) + step),
    });
  }

  function onKeyDown(event: KeyboardEvent, index: number): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) buttonAt(index + step).focus();
    else if (['ArrowDown', 'Enter', ' '].includes(event.key)) open(index);
    else return;
    event.preventDefault();
  }

  return (
    <div ref={bar} class="menu-bar" role="menubar" aria-label="Main menu">
      {names.map((name, index) => (
        <div
          key={name}
          class="button quiet"
          role="menuitem"
          aria-haspopup="menu"
          aria-expanded={shown === name}
          tabIndex={index === 0 ? 0 : -1}
          onKeyDown={(event) => onKeyDown(event, index)}
          onPointerEnter={() => shown !== undefined && shown !== name && open(index)}
          onPointerDown={(event) => {
            // The focus goes back to the panel that had it, for which the commands are meant.
            event.preventDefault();
            if (shown !== name) open(index);
          }}
        >
          {name}
        </div>
      ))}
    </div>
  );
}
