// A WebSocket with a slow network built in. Messages are late by varying amounts, but in order.

/** @import { PlayerMessage, ServerMessage } from "./messages.js" */

/**
 * @typedef {object} Network
 * @property {() => number} roundTrip In milliseconds.
 * @property {Promise<unknown>} stall Nothing passes until this is settled.
 */

const JITTER = 0.2;

/** @param {Network} network */
function delayLine(network) {
    let previous = Promise.resolve();
    /** @param {() => void} deliver */
    return (deliver) => {
        const delay = (network.roundTrip() / 2) * (1 + JITTER * (2 * Math.random() - 1));
        const due = new Promise((resolve) => setTimeout(resolve, delay));
        previous = Promise.all([previous, due, network.stall]).then(deliver).catch(reportError);
    };
}

/**
 * Gives the function that sends.
 * @param {Network} network
 * @param {(message: ServerMessage) => Promise<void>} onMessage The next message waits for it.
 * @param {() => void} onClose
 * @returns {(message: PlayerMessage) => void}
 */
export function connect(network, onMessage, onClose) {
    const socket = new WebSocket(location.origin.replace("http", "ws"));
    const [up, down] = [delayLine(network), delayLine(network)];
    socket.onmessage = ({ data }) => down(() => onMessage(JSON.parse(data)));
    socket.onclose = () => down(onClose);
    return (message) => {
        up(() => {
            if (socket.readyState === WebSocket.OPEN) {
                socket.send(JSON.stringify(message));
            }
        });
    };
}
