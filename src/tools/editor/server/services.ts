import type { Service } from './api.ts';
import { assetsService } from './assets/index.ts';
import { lightService } from './light.ts';
import { projectService } from './project-code.ts';
import { workspaceService } from './workspace.ts';

export const SERVICES: readonly Service[] = [workspaceService, projectService, assetsService, lightService];
