// Waits for an answer, without blaming the server for time in which the page itself was busy.

const STEP_MILLISECONDS = 125;

/**
 * Time is counted in steps, so an answer that came while the page was stalled is seen in time.
 * @param {number} milliseconds
 * @param {() => void} ranOut
 * @returns {() => void} Ends the wait.
 */
export function startTimeout(milliseconds, ranOut) {
    let left = milliseconds;
    const timer = setInterval(() => {
        left -= STEP_MILLISECONDS;
        if (left <= 0) {
            clearInterval(timer);
            ranOut();
        }
    }, STEP_MILLISECONDS);
    return () => clearInterval(timer);
}
