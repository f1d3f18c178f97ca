import { TextField } from 'tickwright/terminal';
import { describeSummary } from '../panels/index.ts';
import type { App, Dialog } from './app.ts';
import { RAISED, toned } from './look.ts';
import { dialogBox, menu, type Choice } from './menus.ts';

const FILE = 'basement.save';
const IMPORTED = 'imported';

/** Asks for a line of text. If `use` fails, it stays open and says why. */
function prompt(
  app: App,
  title: string,
  about: string,
  text: string,
  use: (text: string) => Promise<void>,
): Dialog {
  const field = new TextField(text);
  return (screen) => {
    const [line, , words] = dialogBox(app, screen, title, 5).rows([1, 1, '*']);
    words.paragraph(app.journal.notice ? toned(app.journal.notice, 'warn') : toned(about, 'muted'));
    if (field.draw(line, { background: RAISED }) && field.value.trim())
      app.attempt(() => use(field.value.trim()));
  };
}

/** Back to the menu that the prompt came from. */
function done(app: App, words: string): void {
  app.close();
  app.journal.notify(words);
}

export function savePrompt(app: App): Dialog {
  return prompt(app, 'Save as', 'It takes the place of any save of this name.', 'My game', async (slot) => {
    await app.saves.save(slot);
    done(app, `Saved as "${slot}".`);
  });
}

export function exportPrompt(app: App): Dialog {
  return prompt(
    app,
    'Export to a file',
    'The game in a browser can import it, and go on.',
    FILE,
    async (path) => {
      await app.frame.writeFile(path, await app.saves.export());
      done(app, `Exported to ${path}.`);
    },
  );
}

function importPrompt(app: App): Dialog {
  return prompt(
    app,
    'Import a file',
    'One that was exported here, or from a browser.',
    FILE,
    async (path) => {
      await app.saves.import(IMPORTED, await app.frame.readFile(path));
      app.load(IMPORTED);
    },
  );
}

export function offerSaves(app: App): void {
  app.attempt(async () => {
    const slots = (await app.saves.list()).map((save): Choice => ({
      label: save.slot === 'auto' ? 'Autosave' : save.slot,
      note: save.problem ? 'damaged' : describeSummary(save.summary),
      detail: save.problem
        ? `${save.problem.problem} The one before will be tried.`
        : `Saved ${new Date(save.time).toLocaleString()}.`,
      choose: () => app.load(save.slot),
    }));
    app.show(
      menu(app, 'Load', [...slots, { label: 'Import a file', choose: () => app.show(importPrompt(app)) }]),
    );
  });
}
