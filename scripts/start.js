import { installAndBuild } from './install.js';
import { ROOT } from './shell.js';

installAndBuild();
const { main } = await import('../dist/tools/cli/index.js');
process.exit(await main(['dev', `${ROOT}samples/minimal`, ...process.argv.slice(2)]));
