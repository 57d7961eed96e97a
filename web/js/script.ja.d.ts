// web/build.js makes this module from the bundle's catalogues.

export default function lookUp(key: string): string | undefined;
