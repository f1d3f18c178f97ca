export { batch, computed, signal, useComputed, useSignal, useSignalEffect } from '@preact/signals';
export type { ReadonlySignal, Signal } from '@preact/signals';
export { useEffect, useMemo, useRef, useState } from 'preact/hooks';
export type * from './api.ts';
export type * from './inspector/api.ts';
export type * from './viewport/api.ts';
export * from './widgets/index.ts';
export { effect } from './shell/plugins.ts';
