import { spawn } from 'node:child_process';
import { removePrivate, writePrivate } from '../../dev/index.ts';

const FILE = 'open.html';
const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };

/**
 * Every user can read a process's arguments, so the browser is given a private file that leads to the address.
 * What is returned removes that file.
 */
export function openBrowser(root: string, url: string): () => void {
  const page = `<!doctype html><meta http-equiv="refresh" content="0; url=${url}"><title>Tickwright</title>\n`;
  const file = writePrivate(root, FILE, page);
  spawn(OPENERS[process.platform] ?? 'xdg-open', [file], { stdio: 'ignore', detached: true })
    // The address is printed as well.
    .on('error', () => undefined)
    .unref();
  return () => removePrivate(root, FILE);
}
