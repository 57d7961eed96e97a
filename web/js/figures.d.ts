// The bundle of the ratings and the timeline. web/kit/src/mount.rs says what it needs of `setting`.
export default function init(options: { module_or_path: URL }): Promise<unknown>;

export const styles: string;

export function mount(setting: object): { free(): void };
