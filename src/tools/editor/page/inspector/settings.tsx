import type { VNode } from 'preact';
import { asset } from '../../../../core/assets/index.ts';
import { fail } from '../../../../core/errors/index.ts';
import { struct, type Json, type Schema } from '../../../../core/schema/index.ts';
import { CONFIG_FILE, configFields, parseConfig } from '../../../../runtime/config/index.ts';
import { CheckedJson } from '../../../../runtime/saves/index.ts';
import { actions } from '../../../../sim/input/index.ts';
import { boundActions } from '../../../../view/devices/index.ts';
import type { PanelProps } from '../api.ts';
import type { FormChange } from './form/api.ts';
import { titleOf } from './form/field.ts';
import { SchemaForm } from './form/schema-form.tsx';
import { defaultOf, isObject, isSame, type JsonObject } from './form/values.ts';
import { jsonOperation, useJsonFile } from './json-file.tsx';

function described<S extends Schema>(schema: S, about: string | undefined): S {
  return Object.assign(schema, { options: { about } });
}

function anyObject(about: string): Schema {
  const check = (json: unknown): void => {
    if (!isObject(json))
      fail('value-invalid', 'That is not an object.', 'Put names and values between { and }.');
  };
  return described(new CheckedJson({}, check), about);
}

const { name, id, scene, tickRate, cookTimeLimit, importers } = configFields();
const SETTINGS = struct({
  name,
  id,
  scene: described(asset('scene'), (scene as { options?: { about?: string } }).options?.about),
  tickRate,
  cookTimeLimit,
  importers,
  content: anyObject('Import settings for assets, by folder or glob.'),
  settings: anyObject("The project's layer of settings, beneath what each player chooses."),
});

/** The project's `tickwright.json`. A change is saved at once, since the cooker reads it from the disk. */
export function SettingsPanel({ editor }: PanelProps): VNode {
  const file = useJsonFile(editor, CONFIG_FILE);
  if ('instead' in file) return file.instead;
  function onChange(change: FormChange): void {
    const key = change.at[0] as keyof typeof SETTINGS.fields;
    const { [key]: value, ...others } = change.wholes[0] as JsonObject;
    // The file says "no scene" by naming none.
    const isLeftOut = key !== 'id' && (value === undefined || isSame(value, defaultOf(SETTINGS.fields[key])));
    checkConfig(isLeftOut ? others : change.wholes[0]!);
    const operation = isLeftOut
      ? ({ op: 'setJson', file: CONFIG_FILE, path: [key] } as const)
      : jsonOperation(editor.workspace.data(CONFIG_FILE), [], change);
    const title = `Set the project's ${titleOf(key).toLowerCase()}`;
    editor.workspace.apply({ name: title, operations: [operation], merge: change.merge, save: true });
  }
  return (
    <div class="column">
      <div class="scroll form-help inspector-file inspector-page">
        <SchemaForm
          editor={editor}
          schema={SETTINGS}
          label="Project settings"
          values={[file.value]}
          onChange={onChange}
        />
      </div>
    </div>
  );
}

function checkConfig(config: Json): void {
  try {
    const { settings } = parseConfig(new TextEncoder().encode(JSON.stringify(config)));
    // Malformed bindings would stop the game from starting.
    boundActions({ rules: { actions: actions({}) }, settings });
  } catch (error) {
    const { code, problem, remedy } = error as { code: string; problem: string; remedy: string };
    // Its line and column are those of a text that nobody sees.
    fail(code, problem.replace(/^\S+:\d+:\d+ /, ''), remedy);
  }
}
