import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { shaderPlugin } from './src/tools/shaders/index.ts';

const source = (path) => fileURLToPath(new URL(`src/${path}`, import.meta.url));

export default defineConfig({
  plugins: [shaderPlugin()],
  resolve: { alias: { '#mode': source('core/errors/mode-development.ts') } },
  test: { include: ['tests/**/*.test.ts'] },
});
