export type {
  AssetGroup,
  Assets,
  DebugDrawing,
  Frame,
  GameFrame,
  Picked,
  Pose,
  SendOptions,
} from '../features/index.ts';
export { openLobby } from '../features/index.ts';
export type {
  JoinOptions,
  Lobby,
  Online,
  OnlineStats,
  OnlineStatus,
  ServerAccess,
} from '../features/index.ts';
export { present } from './present.ts';
export type { Presentation } from './present.ts';
export { Presenter } from './presenter.ts';
export type { PresenterOptions } from './presenter.ts';
export { view } from './view.ts';
export type { View } from './view.ts';
export { withFeatures } from './with-features.ts';
export type { GameLink } from '../features/index.ts';
export type { FrameStats, HostViewpoint, Solids } from './solid-hook.ts';
export type { DebugDrawing3 } from './solid/debug-lines.ts';
export type { Frame3, Override3, Picked3, Pose3, Viewport } from './solid/frame3.ts';
export type { Graphics } from './solid/graphics.ts';
export { view3 } from './solid/view3.ts';
export type { View3 } from './solid/view3.ts';
export { flyCamera } from './steering/fly.ts';
export type { FlyCamera, FlyOptions } from './steering/fly.ts';
export { followCamera3 } from './steering/follow.ts';
export type { FollowCamera3, FollowOptions3 } from './steering/follow.ts';
export { followCamera2, followFeature } from './steering/follow2.ts';
export type { FollowCamera2, FollowOptions2 } from './steering/follow2.ts';
export { shakeCamera, shakeFeature } from './steering/shake.ts';
export type { ShakeOptions } from './steering/shake.ts';
export { Gestures } from './steering/gestures.ts';
export { orbitCamera } from './steering/orbit.ts';
export type { OrbitCamera, OrbitOptions } from './steering/orbit.ts';
export { SCREEN_TEXTS } from './ready/texts.ts';
export { bindingButton, controlSettings } from './ready/controls.ts';
export type { ControlOptions } from './ready/controls.ts';
export { loadingProgress, loadingScreen } from './ready/loading.ts';
export type { LoadingScreenOptions } from './ready/loading.ts';
export { pauseMenu, pauseOn, pauseScreen } from './ready/pause.ts';
export type { PauseOptions, PauseTriggers } from './ready/pause.ts';
export { fieldsWith, openPreferences } from './ready/preferences.ts';
export type {
  PreferenceFieldOptions,
  PreferenceFields,
  PreferenceOptions,
  Preferences,
  PreferenceStore,
  PreferenceValues,
} from './ready/preferences.ts';
export { rebindScreen } from './ready/rebind.ts';
export type { Rebinding } from './ready/rebind.ts';
export { savesScreen } from './ready/saves.ts';
export type { SaveSlots, SavesScreenOptions } from './ready/saves.ts';
export {
  displaySettings,
  fullscreenSetting,
  languageSetting,
  motionSetting,
  scaleSetting,
  settingsScreen,
  themeSetting,
  volumeSettings,
} from './ready/settings.ts';
export type { SettingsScreenOptions, SettingsPage } from './ready/settings.ts';
export { bindingTitle, controlName } from './ready/words.ts';
export { openScreens, screensFeature } from './stack/feature.ts';
export type { OpenScreen, Screen, Screens, ScreensOptions } from './stack/screen.ts';
export type { Transition } from './stack/transitions.ts';
export { touchControls } from './touch/controls.ts';
export type { TouchButton, TouchOptions, TouchStick } from './touch/controls.ts';
