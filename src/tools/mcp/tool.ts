import { z } from 'zod';
import type { Session } from './session.ts';

/** An answer, and perhaps a picture to go with it. */
export type Answer = object & { readonly png?: Uint8Array };

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  readonly name: string;
  readonly description: string;
  readonly input: Shape;
  /** Whether it changes documents or files. */
  readonly writes?: boolean;
  run(args: z.output<z.ZodObject<Shape>>, session: Session): Promise<Answer> | Answer;
}

export function tool<Shape extends z.ZodRawShape>(definition: Tool<Shape>): Tool {
  return definition as Tool;
}

/** A place within a value. */
export const FIELD_PATH = z.array(z.union([z.string(), z.int().min(0)])).max(64);

export const SCENE = z
  .string()
  .optional()
  .describe(
    'A scene or prefab by its name, such as "levels/cave", or its file. The default is the last one used, or the entry scene.',
  );
