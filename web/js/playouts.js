// A worker of worker-pool.js. Its first message brings the engine and the log, and each later one a batch.

import { Playouts, initSync } from "./luck.js";

onmessage = ({ data: { module, log } }) => {
  initSync({ module });
  const playouts = new Playouts(log);
  onmessage = ({ data: { change, from, to } }) => postMessage(playouts.play(change, from, to));
};
