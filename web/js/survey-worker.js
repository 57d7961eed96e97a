// The worker of survey.js.

import { surveyor } from "./lib/surveyor.js";

const answer = surveyor((reply) => postMessage(reply));
onmessage = ({ data }) => answer(data);
