/** Only a failing test waits this long, so it can be generous to slow and sanitised builds. */
export const PATIENCE_MS = Number(process.env.APIARY_TEST_PATIENCE_MS ?? 20_000);

/** Lets tests wait for conditions on something that announces its changes. */
export class Watch {
  #subject;
  #waiters = new Set();
  #ending;

  constructor(subject) {
    this.#subject = subject;
  }

  /**
   * Resolves with the first truthy result of `predicate`. `what` names the condition in a failure:
   * a string, or a function that is called then. The default is the predicate's source.
   */
  until(predicate, { what = String(predicate), timeoutMs = PATIENCE_MS } = {}) {
    // Made now, so that its stack shows the test that waits and not a timer.
    const failure = new Error();
    return new Promise((resolve, reject) => {
      const finish = (settle, result) => {
        clearTimeout(timer);
        this.#waiters.delete(check);
        settle(result);
      };
      const giveUp = (why) => {
        const condition = typeof what === "function" ? what() : what;
        failure.message = `${this.#subject} waited for ${condition}, but ${why}`;
        finish(reject, failure);
      };
      const check = () => {
        try {
          const result = predicate();
          if (result) finish(resolve, result);
          else if (this.#ending) giveUp(this.#ending);
        } catch (error) {
          finish(reject, error);
        }
      };
      const timer = setTimeout(giveUp, timeoutMs, `${timeoutMs} ms passed`);
      this.#waiters.add(check);
      check();
    });
  }

  changed() {
    for (const check of this.#waiters) check();
  }

  /** Says that nothing will change any more, so that waits fail at once and give this reason. */
  end(reason) {
    this.#ending ??= reason;
    this.changed();
  }
}
