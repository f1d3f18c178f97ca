import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path) => fileURLToPath(new URL(`src/${path}`, import.meta.url));

export default defineConfig({
  resolve: { alias: { '#mode': source('core/errors/mode-development.ts') } },
  test: { include: ['tests/**/*.test.ts'] },
});
