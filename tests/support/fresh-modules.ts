import { vi } from 'vitest';

// Runs before each file that shares a process, so that none sees another's components.
vi.resetModules();
