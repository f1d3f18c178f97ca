import { parseArgs } from 'node:util';
import { serveGallery } from './gallery/server.js';
import { installAndBuild } from './install.js';

try {
  const { port } = parseArgs({ options: { port: { type: 'string' } } }).values;
  installAndBuild();
  const { url, close } = await serveGallery({ port: port === undefined ? undefined : Number(port) });
  console.log(`The samples are at ${url}\nCtrl+C stops them.`);
  process.once('SIGINT', () => close().then(() => process.exit(0)));
} catch (error) {
  console.error(`${error.message}\nUse: npm start, or npm start -- --port N`);
  process.exit(2);
}
