import { DEVELOPMENT } from '#mode';
import { fail, suggest } from '../errors/index.ts';

export function failUnknownBundle(name: string, known: readonly string[]): never {
  const remedy =
    DEVELOPMENT && known.length === 0
      ? `The game has no bundles. To make this one, put "bundle": "${name}" in the sidecars of its assets.`
      : suggest(name, known);
  return fail('bundle-unknown', `There is no bundle "${name}".`, remedy);
}
