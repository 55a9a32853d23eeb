// Lets the page interrupt Python on any host.
// A busy worker receives no messages, and shared memory needs the COOP and COEP headers, which
// many hosts cannot send. So the page revokes a blob URL, the token, which the worker polls.

const SIGINT = 2;
const POLL_INTERVAL = 100; // milliseconds
const READS_PER_CLOCK_CHECK = 8;

function isUrlValid(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

// False if the host's content security policy forbids blob URLs. Force stop still works then.
const canPoll = isUrlValid(URL.createObjectURL(new Blob()));

/**
 * Return a buffer for Pyodide's setInterruptBuffer, which reads as SIGINT once after `token` is
 * revoked. `onPoll` is called periodically while Python runs.
 */
export function createInterruptBuffer(token, onPoll) {
  let [readCount, lastPollTime, isArmed] = [0, performance.now(), canPoll];
  return {
    get 0() {
      if (++readCount % READS_PER_CLOCK_CHECK) return 0;
      if (performance.now() - lastPollTime < POLL_INTERVAL) return 0;
      onPoll();
      const isInterrupted = isArmed && !isUrlValid(token);
      [lastPollTime, isArmed] = [performance.now(), isArmed && !isInterrupted];
      return isInterrupted ? SIGINT : 0;
    },
    set 0(_signal) {},
  };
}
