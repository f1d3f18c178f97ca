import { batch, effect as plainEffect } from '@preact/signals';
import { fail } from '../../../../core/errors/index.ts';
import type { Editor, Plugin, Remove } from '../api.ts';

const REQUIRED = {
  addPanel: { id: 'string', title: 'string', component: 'function' },
  addCommand: { id: 'string', title: 'string', run: 'function' },
  addBarItem: { id: 'string', bar: 'string', component: 'function' },
  addGizmo: { id: 'string', draw: 'function' },
  addTool: { id: 'string', title: 'string' },
  addCard: { component: 'string' },
} as const;

/** What the editor calls. Components are caught where they are rendered instead. */
const CALLBACKS = ['run', 'enabled', 'checked', 'draw', 'press'];

interface Scope {
  readonly removers: Set<Remove>;
  report(error: unknown): void;
}

/** Of the plug-in whose function is running. */
let starting: Scope | undefined;

/** As Preact's, but it ends with the plug-in that starts it, and what it throws doesn't reach whoever set the signal. */
export function effect(work: () => void | (() => void)): () => void {
  const scope = starting;
  const stop = plainEffect(guarded(work, scope?.report ?? reportError));
  scope?.removers.add(stop);
  return stop;
}

/** Starts a plug-in, and returns what takes all of it away. If it throws, that has been done. */
export function startPlugin(editor: Editor, plugin: Plugin): Remove {
  const scope: Scope = { removers: new Set(), report: (error) => editor.report(error) };
  const stop = (): void =>
    batch(() => {
      for (const remove of [...scope.removers].reverse()) guarded(remove, scope.report)();
      scope.removers.clear();
    });
  starting = scope;
  try {
    const own = plugin(scoped(editor, scope));
    if (typeof own === 'function') scope.removers.add(own);
    return stop;
  } catch (error) {
    stop();
    throw error;
  } finally {
    starting = undefined;
  }
}

function scoped(editor: Editor, { removers, report }: Scope): Editor {
  const own = (remove: Remove): Remove => {
    removers.add(remove);
    return () => void (removers.delete(remove) && remove());
  };
  const adders = Object.entries(REQUIRED).map(([name, required]) => {
    const add = editor[name as keyof typeof REQUIRED] as (item: unknown) => Remove;
    return [name, (item: Record<string, unknown>) => own(add(contained(name, required, item, report)))];
  });
  const addStyles = (css: string): Remove => own(editor.addStyles(css));
  return Object.assign(Object.create(editor), Object.fromEntries(adders), { addStyles });
}

function contained(
  adder: string,
  required: Readonly<Record<string, string>>,
  item: Record<string, unknown>,
  report: Scope['report'],
): object {
  for (const [key, type] of Object.entries(required))
    if (typeof item?.[key] !== type)
      fail('plugin-invalid', `${adder} was given no \`${key}\`.`, `Give it as a ${type}.`);
  // These are read outside the plug-in, at every key press and in the menu bar.
  for (const [key, texts] of [
    ['shortcut', [item.shortcut].flat()],
    ['panels', [item.panels].flat()],
    ['menu', [item.menu]],
  ] as const)
    if (item[key] !== undefined && texts.some((text) => typeof text !== 'string'))
      fail('plugin-invalid', `${adder} was given a \`${key}\` that is not text.`, 'Give a string.');
  const callbacks = CALLBACKS.filter((key) => typeof item[key] === 'function').map((key) => {
    const callback = (item[key] as (...args: unknown[]) => unknown).bind(item);
    // The others are called in every frame, or for every menu.
    return [key, { value: guarded(callback, key === 'run' ? report : once(report)), enumerable: true }];
  });
  return Object.create(Object.getPrototypeOf(item), {
    ...Object.getOwnPropertyDescriptors(item),
    ...Object.fromEntries(callbacks),
  });
}

function guarded<Args extends unknown[], Result>(
  callback: (...args: Args) => Result,
  report: Scope['report'],
): (...args: Args) => Result | undefined {
  return (...args) => {
    try {
      const result = callback(...args);
      return result instanceof Promise ? (result.catch(report) as Result) : result;
    } catch (error) {
      report(error);
      return undefined;
    }
  };
}

function once(report: Scope['report']): Scope['report'] {
  let hasFailed = false;
  return (error) => {
    if (!hasFailed) report(error);
    hasFailed = true;
  };
}
