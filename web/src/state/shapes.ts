// Checks on data that comes back from the browser's storage, where anything may have happened to it.

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
export const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;
export const isOneOf = <T>(choices: readonly T[], value: unknown): value is T => choices.includes(value as T);
