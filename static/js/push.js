// The page's one WebSocket, on which the server says what has changed.

const RETRY_MILLISECONDS = 1000;
/** The server says something every five seconds. */
const SILENCE_MILLISECONDS = 12_000;

/**
 * @typedef {object} Listener
 * @property {(state: any) => void} take is given each state, and null if the topic is closed to this user
 * @property {() => void} catchUp is called now and then while there is no socket, to ask the server plainly
 */

/** @type {Map<string, Listener>} */
const listeners = new Map();
/** @type {WebSocket | null} */
let socket = null;
let timer = 0;

/**
 * The present state comes at once. Returns the way to stop listening.
 * @param {string} topic
 * @param {Listener} listener
 */
export function listen(topic, listener) {
  listeners.set(topic, listener);
  if (socket?.readyState === WebSocket.OPEN) socket.send(`+${topic}`);
  else if (!timer) connect();
  return () => {
    if (listeners.delete(topic) && socket?.readyState === WebSocket.OPEN) socket.send(`-${topic}`);
  };
}

/**
 * @param {() => void} action
 * @param {number} milliseconds
 */
function next(action, milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(action, milliseconds);
}

function connect() {
  const opened = (socket = new WebSocket(`${location.origin.replace("http", "ws")}/push/`));
  next(lose, SILENCE_MILLISECONDS);
  opened.onopen = () => listeners.forEach((_, topic) => opened.send(`+${topic}`));
  opened.onclose = lose;
  opened.onmessage = ({ data }) => {
    next(lose, SILENCE_MILLISECONDS);
    const { topic, state } = JSON.parse(data);
    const listener = listeners.get(topic);
    if (state === null) {
      // A new socket brings the cookie of a newer sign-in.
      listeners.delete(topic);
      lose();
    }
    listener?.take(state);
  };
}

function lose() {
  if (socket) Object.assign(socket, { onopen: null, onclose: null, onmessage: null }).close();
  socket = null;
  next(() => {
    timer = 0;
    if (listeners.size) connect();
    for (const listener of listeners.values()) listener.catchUp();
  }, RETRY_MILLISECONDS);
}

addEventListener("offline", () => socket && lose());
