import { messageOf, TickwrightError } from '../../core/errors/index.ts';

export function unavailable(kind: string, name: string, address: string, cause: unknown): TickwrightError {
  const problem = `The ${kind} "${name}" could not be loaded from ${address}: ${messageOf(cause)}`;
  const remedy = 'Check that the whole build is served.';
  return new TickwrightError('asset-unavailable', problem.replace(/\.?$/, '.'), remedy, { cause });
}
