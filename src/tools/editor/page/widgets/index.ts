export {
  Button,
  classes,
  Empty,
  Field,
  SearchField,
  Select,
  Separator,
  TextField,
  Toolbar,
} from './controls.tsx';
export type { ButtonProps, SelectProps, TextFieldProps } from './controls.tsx';
export { Dialog } from './dialog.tsx';
export type { DialogProps } from './dialog.tsx';
export { Guard } from './guard.tsx';
export { Icon } from './icon.tsx';
export type { IconName } from './icons.ts';
export { openLayer } from './layer.ts';
export { ROW_HEIGHT, TreeRow, VirtualList } from './lists.tsx';
export type { TreeRowProps, VirtualListProps } from './lists.tsx';
export { openMenu } from './menu.tsx';
export type { MenuEntry, MenuItem } from './menu.tsx';
