// What a page needs to have shelves of logs checked. web/pages/src/survey.rs is the other half.

import { download } from "./lib/source.js";

export { startSurveyor } from "./lib/survey-thread.js";

/** The text of a `games.json`, if it can be had. @param {string} address */
export async function fetchList(address) {
  const bytes = await download(address);
  return typeof bytes === "string" ? undefined : new TextDecoder().decode(bytes);
}
