import type { ESTree } from 'vite';

export interface Hazard {
  readonly code: string;
  readonly problem: string;
  readonly remedy: string;
}

export const INEXACT_MATH: ReadonlySet<string>;
export function importHazard(specifier: string, importer: string, project: string): Hazard | undefined;
export function listedHazard(name: string): Hazard | undefined;
export function methodHazard(member: ESTree.MemberExpression): Hazard | undefined;
export function globalHazards(node: ESTree.Node, name?: string): Hazard[];
export function membersTaken(use: ESTree.Node): (string | undefined)[];
export function outermost(node: ESTree.Node): ESTree.Node;
export function nameOf(key: ESTree.Node, computed: boolean): string | undefined;
