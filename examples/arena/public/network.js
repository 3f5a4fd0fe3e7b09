// A WebSocket with a slow network built in. Messages are late by varying amounts, but in order.

/** @import { PlayerMessage, ServerMessage } from "./messages.js" */

const JITTER = 0.2;

/** @param {() => number} roundTrip In milliseconds. */
function delayLine(roundTrip) {
    let previous = Promise.resolve();
    /** @param {() => void} deliver */
    return (deliver) => {
        const delay = (roundTrip() / 2) * (1 + JITTER * (2 * Math.random() - 1));
        const due = new Promise((resolve) => setTimeout(resolve, delay));
        previous = Promise.all([previous, due]).then(deliver).catch(reportError);
    };
}

/**
 * Gives the function that sends.
 * @param {() => number} roundTrip
 * @param {(message: ServerMessage) => void} onMessage
 * @param {() => void} onClose
 * @returns {(message: PlayerMessage) => void}
 */
export function connect(roundTrip, onMessage, onClose) {
    const socket = new WebSocket(location.origin.replace("http", "ws"));
    const [up, down] = [delayLine(roundTrip), delayLine(roundTrip)];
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
