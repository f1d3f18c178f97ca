#!/usr/bin/env node
import { existsSync } from 'node:fs';

const cli = new URL('../dist/tools/cli/index.js', import.meta.url);
if (!existsSync(cli)) {
  console.error(`Tickwright is not built. Run "npm run build" in its folder.`);
  process.exit(1);
}
const { main } = await import(cli.href);
// A game may have left a timer running.
process.exit(await main(process.argv.slice(2)));
