// Runs the user's jobs one at a time, and stops or restarts the interpreter.

import { Interpreter, TerminatedError } from "./interpreter.js";

const RESTART_EFFECTS =
  "Variables and networks were lost. The log, the history and your files were kept, " +
  "except for what the last run wrote.";

export class Session {
  #queue = Promise.resolve();
  #stopCount = 0;
  #activeInterpreter = null; // the one that is running a job
  #isStopping = false;
  #interpreter;
  #workspace;
  #log;
  #status;

  constructor(workspace, log, status) {
    [this.#workspace, this.#log, this.#status] = [workspace, log, status];
    log.renderFrame = (...indexes) => this.query("render_frame", ...indexes);
    this.restart();
  }

  get isRunning() {
    return this.#activeInterpreter !== null;
  }

  /** Replace the interpreter with a new one. */
  restart() {
    this.#interpreter?.terminate();
    this.#log.startSession();
    this.#status.showLoading();
    this.#interpreter = this.#createInterpreter();
    this.#interpreter.ready.then(
      () => this.isRunning || this.#status.showIdle(),
      (error) => error instanceof TerminatedError || this.#status.showFailure(error.message),
    );
  }

  /** Return the result of the request `name`, or null if it fails. */
  query(name, ...parameters) {
    return this.#interpreter.query(name, ...parameters).catch(() => null);
  }

  /** Evaluate `text`. Like each job, this returns a promise of whether it ran to its end. */
  evaluate(text) {
    return this.#enqueue(() => this.#run(this.#interpreter, "evaluate_submission", text));
  }

  runExample(name) {
    return this.#enqueue(() => this.#run(this.#interpreter, "run_example", name), true);
  }

  /** Diff the transcript at `path`, or the bundled ones, in an interpreter of their own. */
  diff(path = null) {
    return this.#enqueue(async () => {
      const interpreter = this.#createInterpreter();
      const isComplete = await this.#run(interpreter, "diff_transcripts", path);
      interpreter.terminate();
      return isComplete;
    });
  }

  /** Cancel the queued jobs and interrupt the running one. A second call terminates its worker. */
  stop() {
    if (!this.isRunning) return;
    this.#stopCount++;
    if (this.#isStopping) return this.#activeInterpreter.terminate();
    this.#isStopping = true;
    this.#activeInterpreter.interrupt();
    this.#status.showStopping();
  }

  #createInterpreter() {
    return new Interpreter(this.#workspace, (event) => {
      if (event.kind === "progress") this.#status.showProgress(event);
      else this.#log.handleEvent(event);
    });
  }

  /** Run `job` after those before it. `keepsStart` is as in `Log.followOutput`. */
  #enqueue(job, keepsStart = false) {
    const stopCount = this.#stopCount;
    this.#queue = this.#queue.then(async () => {
      const hasStarted = await this.#interpreter.ready.catch(() => false);
      if (!hasStarted || stopCount !== this.#stopCount) return false;
      this.#log.followOutput(keepsStart);
      return job();
    });
    return this.#queue;
  }

  async #run(interpreter, name, parameter) {
    [this.#activeInterpreter, this.#isStopping] = [interpreter, false];
    this.#status.showRunning();
    const outcome = await interpreter.execute(name, parameter).catch((error) => error);
    this.#activeInterpreter = null;
    this.#status.showIdle();
    const isLost = interpreter === this.#interpreter && !["done", "interrupted"].includes(outcome);
    if (outcome !== "done") this.#log.addNotice(describeOutcome(outcome, isLost));
    this.#log.saveEntry();
    if (isLost) this.restart();
    return outcome === "done";
  }
}

/** Return the notice for `outcome`, a status or an exception. `isLost` is true of a restart. */
function describeOutcome(outcome, isLost) {
  if (outcome === "exited") {
    return "The session has ended, with its variables and networks. Your files were kept.";
  }
  const isStop = outcome === "interrupted" || outcome instanceof TerminatedError;
  const cause = isStop ? "Stopped." : `Python failed: ${outcome.message}`;
  if (isLost) return `${cause} Python was restarted. ${RESTART_EFFECTS}`;
  return `${cause} Your variables, networks and files were kept.`;
}
