// Sends events to the page in batches, so that a loop that prints cannot make it unresponsive.

const FLUSH_INTERVAL = 40; // milliseconds
let pendingEvents = [];
let lastFlushTime = 0;

export function sendEvent(event) {
  const lastEvent = pendingEvents.at(-1);
  if (event.kind === "output" && lastEvent?.kind === "output") lastEvent.text += event.text;
  else if (event.kind === "progress" && lastEvent?.kind === "progress") lastEvent.text = event.text;
  else pendingEvents.push(event);
  // An input is shown and stored before it runs, since it may never return to the interpreter.
  if (event.kind === "input") flushEvents();
  else flushEventsIfDue();
}

export function flushEventsIfDue() {
  if (performance.now() - lastFlushTime > FLUSH_INTERVAL) flushEvents();
}

export function flushEvents() {
  if (!pendingEvents.length) return;
  postMessage({ events: pendingEvents });
  [pendingEvents, lastFlushTime] = [[], performance.now()];
}
