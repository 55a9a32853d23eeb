// Keeps new output in view, until the user scrolls elsewhere.

const MARGIN = 8; // pixels

export class LogScroller {
  #isFollowing = true;
  #startIndex; // the index of the log's child that must stay in view, if any
  #lastTop = 0;
  #scroller;
  #log;

  /** `scroller` is the element that scrolls, and contains the element `log`. */
  constructor(scroller, log) {
    [this.#scroller, this.#log] = [scroller, log];
    scroller.onscroll = () => {
      if (scroller.scrollTop === this.#lastTop) return; // `#scroll` did it.
      const distance = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
      this.#isFollowing = distance < MARGIN;
      this.#startIndex = undefined;
    };
    const observer = new ResizeObserver(() => this.#scroll());
    for (const element of [scroller, log]) observer.observe(element);
  }

  /** Follow the end of the log, but not past its child at `startIndex`, if that is given. */
  follow(startIndex) {
    [this.#isFollowing, this.#startIndex] = [true, startIndex];
    this.#scroll();
  }

  #scroll() {
    if (!this.#isFollowing || !this.#log.childElementCount) return;
    const startTop = this.#log.children[this.#startIndex]?.offsetTop ?? Infinity;
    this.#scroller.scrollTop = Math.min(this.#scroller.scrollHeight, startTop - MARGIN);
    this.#lastTop = this.#scroller.scrollTop;
  }
}
