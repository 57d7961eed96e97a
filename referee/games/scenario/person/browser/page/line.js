// The socket to the referee, which comes back by itself.

/** @import { FromPage, ToPage } from "./messages.d.ts" */

const RETRY_MS = 1500;

/**
 * Each message is heard once, though every connection is sent them all.
 * @param {(message: ToPage) => void} hear
 * @param {(isConnected: boolean) => void} onChange
 * @returns {(message: FromPage) => boolean} Sends a message, if it can.
 */
export function connect(hear, onChange) {
  let [heard, isDone] = [0, false];
  /** @type {WebSocket} */
  let socket;
  (function open() {
    let received = 0;
    socket = new WebSocket(`ws://${location.host}/socket${location.search}`);
    socket.onopen = () => onChange(true);
    socket.onmessage = ({ data }) => {
      if (++received <= heard) return;
      heard = received;
      /** @type {ToPage} */
      const message = JSON.parse(data);
      isDone = message.t === "bye";
      if (isDone) socket.close();
      hear(message);
    };
    socket.onclose = () => {
      if (isDone) return;
      onChange(false);
      setTimeout(open, RETRY_MS);
    };
  })();
  return (message) => {
    const isOpen = socket.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(JSON.stringify(message));
    return isOpen;
  };
}
