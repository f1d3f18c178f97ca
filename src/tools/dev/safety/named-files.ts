import type { Plugin, ResolvedConfig, Rolldown } from 'vite';

type Transform = Extract<NonNullable<Plugin['transform']>, { handler: unknown }>;

/**
 * Vite copies the files that `@import`, `url()` and `new URL()` name into what it serves, and asks no `load` hook.
 * It does say which they were, in order to watch them. `check` throws for a file that must not be given out.
 */
export function checkNamedFiles(config: ResolvedConfig, check: (file: string) => void): void {
  const transformOf = (name: string) =>
    config.plugins.find((plugin) => plugin.name === name)!.transform as Transform;
  const addresses = transformOf('vite:asset-import-meta-url');
  for (const transform of [transformOf('vite:css'), addresses]) {
    const { handler } = transform;
    transform.handler = async function (code, ...rest) {
      // Vite would inline a file of public/ without saying so. Left alone, the browser asks for it.
      if (transform === addresses && /[?&]inline\b/.test(code)) return undefined;
      const files: string[] = [];
      const context: Rolldown.TransformPluginContext = Object.create(this);
      context.addWatchFile = (file) => void files.push(file);
      try {
        return await handler.call(context as typeof this, code, ...rest);
      } catch (thrown) {
        // An error quotes the file that was being parsed, and the one that its source map blames.
        const { input, loc } = thrown as Partial<Record<'input' | 'loc', { file?: string }>>;
        for (const file of [input?.file, loc?.file]) if (file) check(file);
        throw thrown;
      } finally {
        for (const file of files) check(file);
        for (const file of files) this.addWatchFile(file);
      }
    };
  }
}
