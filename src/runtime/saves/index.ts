export type { Autosave, AutosaveOptions } from './autosave.ts';
export { CheckedJson } from './checked-json.ts';
export { Saves } from './saves.ts';
export type { LoadedSave, SaveableGame, SaveInfo, UnreadableSave } from './saves.ts';
export type { SettingsUpgrade } from './settings-file.ts';
export { Settings } from './settings.ts';
export type { SettingsProject } from './settings.ts';
export { Shelf } from './shelf.ts';
export type { StorageStatus } from './shelf.ts';
