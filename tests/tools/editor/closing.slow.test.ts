import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { serveEditor } from '../../../dist/vite.js';
import { scratchProject, writeFiles } from '../../support/projects.ts';

test('closing the server waits for a cook that is under way', async () => {
  const root = scratchProject({ 'content/first.json': '[]' });
  const server = await serveEditor(root, { port: 0 });
  onTestFinished(() => server.close());
  const cookedCount = () => readdirSync(join(root, '.tickwright/cache')).length;
  const before = cookedCount();
  const notes = Array.from({ length: 200 }, (_, at) => [`content/note${at}.json`, `[${at}]`]);
  writeFiles(root, Object.fromEntries(notes));
  // The watcher may not be ready for the first changes, so they go on until a cook has begun.
  for (let turn = 0; cookedCount() === before; turn++) {
    if (turn % 100 === 99) writeFiles(root, { 'content/first.json': `[${turn}]` });
    await pause(1);
  }
  await server.close();
  expect(readFileSync(join(root, '.tickwright/content.ts'), 'utf8')).toContain('note199');
});
